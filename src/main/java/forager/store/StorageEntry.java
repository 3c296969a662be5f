package forager.store;

import forager.core.job.BadRequest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in Blob Storage or S3 through which data reaches a cluster.
 *
 * @param clusterAddress the container as the cluster addresses it, such as {@code wasbs://data@account.blob.core.windows.net}
 */
public record StorageEntry(String name, Account account, String container, String prefix, String clusterAddress) {
    public static final String DEFAULT_CONTAINER = "forager";

    /** Checks what a user typed. A blank address becomes the usual one. */
    public static StorageEntry of(
            String name, Account account, String container, String prefix, String clusterAddress) {
        if (container.isBlank()) {
            throw new BadRequest("Name the container that Forager should use.");
        }
        BlobPath root = BlobPath.parse(container.strip() + "/" + prefix.strip());
        if (!account.signIn().isS3()) {
            Account.requireContainerName(root.container());
        }
        if (!root.name().matches("[\\w./=-]*")) {
            throw new BadRequest(
                    "The cluster must read the prefix as a path, so it may have only letters, digits and / . _ - =");
        }
        String address = clusterAddress.isBlank()
                ? account.clusterAddress(root.container())
                : clusterAddress.strip().replaceAll("(?<=[^:/])/+$", "");
        if (!address.matches("[a-z][a-z0-9]*://[\\w.@:/=-]*")) {
            throw new BadRequest("The cluster's address for the container looks like "
                    + account.clusterAddress(root.container()) + ".");
        }
        return new StorageEntry(name, account, root.container(), root.name(), address);
    }

    /** The same kind of address for another container; empty where the usual one must do. */
    public String clusterAddressOf(String otherContainer) {
        String swapped = clusterAddress.replaceFirst("(?<=://)" + Pattern.quote(container) + "(?=@|$)", otherContainer);
        return otherContainer.equals(container) || !swapped.equals(clusterAddress) ? swapped : "";
    }

    public BlobPath root() {
        return new BlobPath(container, prefix);
    }

    public String addressOf(BlobPath path) {
        return clusterAddress + (clusterAddress.endsWith("/") ? "" : "/") + path.name();
    }

    /** The blobs behind an address that the cluster reported, if it lies in this entry's container. */
    public Optional<BlobPath> pathOf(String address) {
        // The metastore spells out the default container that wasb:/// stands for.
        String start = clusterAddress.endsWith(":///")
                ? Pattern.quote(clusterAddress.replace(":///", "://" + container + "@")) + "[^/]+"
                : Pattern.quote(clusterAddress);
        Matcher inside = Pattern.compile(start + "/(.+)").matcher(address);
        return inside.matches() ? Optional.of(new BlobPath(container, inside.group(1))) : Optional.empty();
    }
}
