package forager.core.job;

/** One stage of a query on the cluster, counted in tasks. The total is negative until the stage is planned. */
public record Vertex(String name, String status, int total, int completed, int running, int failed) {
    public double fraction() {
        return total > 0 ? (double) completed / total : total == 0 ? 1 : 0;
    }
}
