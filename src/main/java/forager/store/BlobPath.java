package forager.store;

import forager.core.job.BadRequest;

/** A blob, or with a trailing part left open, a folder of blobs. */
public record BlobPath(String container, String name) {
    /** Reads CONTAINER/PREFIX as a user types it. */
    public static BlobPath parse(String text) {
        String[] parts =
                text.strip().replace('\\', '/').replaceAll("^/+|/+$", "").split("/+", 2);
        // Buckets may have dots and underscores too.
        if (!parts[0].matches("[a-z0-9][a-z0-9._-]{1,61}[a-z0-9]")) {
            Account.requireContainerName(parts[0]);
        }
        String name = parts.length == 2 ? parts[1].replaceAll("/+", "/") : "";
        if (name.matches("(.*/)?\\.\\.?(/.*)?")) {
            throw new BadRequest("A prefix in storage cannot have . or .. as a folder.");
        }
        return new BlobPath(parts[0], name);
    }

    public BlobPath resolve(String child) {
        return new BlobPath(container, asFolder() + child);
    }

    /** The last part of the name; the container's, at the top. */
    public String lastPart() {
        return name.isEmpty() ? container : name.replaceFirst("/$", "").replaceFirst("(?s).*/", "");
    }

    public BlobPath parent() {
        return new BlobPath(container, name.replaceFirst("/$", "").replaceFirst("/?[^/]*\\z", ""));
    }

    /** What the names of the blobs inside this folder start with. */
    public String asFolder() {
        return name.isEmpty() || name.endsWith("/") ? name : name + "/";
    }

    @Override
    public String toString() {
        return name.isEmpty() ? container : container + "/" + name;
    }
}
