package forager.bench;

import static java.util.Objects.requireNonNull;

import forager.app.Workbench;
import forager.core.home.Secret;
import forager.core.job.Progress;
import forager.sandbox.Sandbox;
import forager.store.Account;
import forager.store.BlobPath;
import forager.store.ObjectStore;
import forager.store.azure.AzureBlobStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/** Uploads to Azurite over a line with a long round trip. Both sides are whole processes, with their default settings. */
record UploadBenchmarks(BenchData data, Timings timings) {
    private static final Duration ROUND_TRIP = Duration.ofMillis(40);
    private static final int SMALL_FILE_BYTES = 20_000;

    /** 2 GB for 6,000,000 trips. */
    Path largeFile() throws IOException {
        Path file = data.scratch.file("large").resolve("random.bin");
        data.once(
                "the file to upload",
                () -> write(file, Math.max(1, data.rows / 3000), 1_000_000, new SplittableRandom(1)));
        return file;
    }

    /** 2,000 for 6,000,000 trips. */
    private Path smallFiles() throws IOException {
        Path folder = data.scratch.file("small");
        data.once("the small files", () -> {
            SplittableRandom random = new SplittableRandom(2);
            for (long i = 0; i < Math.max(1, data.rows / 3000); i++) {
                write(folder.resolve("part-" + i), 1, SMALL_FILE_BYTES, random);
            }
        });
        return folder;
    }

    private static void write(Path file, long pieces, int pieceBytes, SplittableRandom random) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        byte[] piece = new byte[pieceBytes];
        try (OutputStream out = Files.newOutputStream(file)) {
            for (long i = 0; i < pieces; i++) {
                random.nextBytes(piece);
                out.write(piece);
            }
        }
    }

    void upload() throws IOException {
        data.azurite();
        data.warmUp("upload", BenchData.CHECKOUT.resolve("LICENSE"), "--to", data.database);
        compare(
                "Upload of one large file, 40 ms away",
                "1",
                requireNonNull(largeFile().getParent()));
        compare("Upload of small files, 40 ms away", "1.5", smallFiles());
    }

    private void compare(String work, String aim, Path folder) throws IOException {
        ObjectStore store = new AzureBlobStore(Account.EMULATOR, Secret.of(""), instructions -> {});
        BlobPath theirs = new BlobPath(data.database, "rclone");
        BlobPath ours = new BlobPath(data.database, "forager");
        String direct = Account.emulatorConnectionString();
        try (LatencyProxy proxy = new LatencyProxy(Sandbox.AZURITE_PORT, ROUND_TRIP)) {
            UnaryOperator<String> far = address -> address.replace(":" + Sandbox.AZURITE_PORT, ":" + proxy.port());
            List<Object> rclone = List.of(
                    "rclone",
                    "copy",
                    folder,
                    ":azureblob:" + theirs,
                    "--config",
                    data.scratch.file("rclone.conf"),
                    "--azureblob-use-emulator",
                    "--azureblob-endpoint",
                    far.apply(Account.EMULATOR.endpoint()));
            double baseline = BenchData.seconds(() -> data.run(rclone, data.scratch.file("printed")));
            List<String> expected = takeAway(store, theirs);
            data.environment.put(Workbench.STORAGE_VARIABLE, far.apply(direct));
            double took = BenchData.seconds(() -> data.launch("upload", folder, "--to", ours));
            BenchData.require(!expected.isEmpty() && expected.equals(takeAway(store, ours)), "The two uploads differ");
            timings.add(work, aim, baseline, took);
        } finally {
            data.environment.put(Workbench.STORAGE_VARIABLE, direct);
        }
    }

    /** Describes a folder's blobs, and deletes them, so that each side finds the emulator empty. */
    private static List<String> takeAway(ObjectStore store, BlobPath folder) {
        List<String> blobs = store.listRecursively(folder, new Progress()).stream()
                .map(blob -> blob.path().lastPart() + " " + blob.size() + " " + blob.md5())
                .sorted()
                .toList();
        store.deleteFolder(folder, new Progress());
        return blobs;
    }
}
