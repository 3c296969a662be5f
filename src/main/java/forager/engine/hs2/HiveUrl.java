package forager.engine.hs2;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.job.BadRequest;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code jdbc:hive2://hosts/database;options?settings#variables}. It holds no secret, because URLs are saved, shown, and
 * echoed by the driver's errors.
 *
 * @param tail the settings and variables, as written
 */
public record HiveUrl(String hosts, String database, Map<String, String> options, String tail) {
    public static final String PREFIX = "jdbc:hive2://";

    private static final Pattern PARTS = Pattern.compile("(?i)jdbc:hive2://([^/;?#]*)/?([^;?#]*)([^?#]*)(.*)");
    private static final Pattern HOST = Pattern.compile("(\\[[0-9a-fA-F:.]+]|[A-Za-z0-9.-]+)(?::(\\d{1,5}))?");
    private static final Pattern SECRET = Pattern.compile(
            "(?i)[;?#]([^=;?#]*(?:password|passwd|secret|jwt|token(?!s(?![a-z])|i[sz]e)|authorization|account\\.key|\\.sas\\.|http\\.cookie\\.)[^=;?#]*)=");
    private static final Pattern LOGIN = Pattern.compile("(?i);(user|password|jwt|trustStorePassword)=([^;]*)");
    /** A cluster's name, then its cloud: Azure's public one, Government or China. */
    private static final Pattern HDINSIGHT =
            Pattern.compile("([a-z0-9](?:[a-z0-9-]*[a-z0-9])?)(\\.azurehdinsight\\.(?:net|us|cn))?");

    private static final String PUBLIC_CLOUD = ".azurehdinsight.net";

    /** The path of HDInsight's gateway for a Spark cluster. */
    public static final String HDINSIGHT_SPARK = "/sparkhive2";

    /** A URL as someone pasted it, with the login that it held taken out. */
    public record Pasted(HiveUrl url, String user, String password, String trustStorePassword) {}

    public static HiveUrl parse(String text) {
        Matcher secret = SECRET.matcher(text);
        if (secret.find()) {
            throw new BadRequest("The JDBC URL holds a secret (" + secret.group(1)
                    + "). Take it out: Forager gets secrets from the key ring, a prompt or FORAGER_PASSWORD.");
        }
        Matcher parts = PARTS.matcher(text.strip());
        if (!parts.matches() || text.strip().chars().anyMatch(Character::isWhitespace)) {
            throw new BadRequest("A JDBC URL has no spaces, and looks like " + PREFIX + "host:10000/default.");
        }
        for (String host : parts.group(1).split(",", -1)) {
            checkHost(host);
        }
        Map<String, String> options = new LinkedHashMap<>();
        for (String option : parts.group(3).split(";", -1)) {
            String[] pair = option.split("=", 2);
            if (pair.length == 2) {
                options.put(pair[0], pair[1]);
            } else if (!option.isEmpty()) {
                throw new BadRequest("An option in the JDBC URL has no value. Write each as ;name=value.");
            }
        }
        return new HiveUrl(parts.group(1), parts.group(2), options, parts.group(4));
    }

    public static boolean isSecretName(String name) {
        return SECRET.matcher(";" + name + "=").find();
    }

    public static Pasted parsePasted(String text) {
        Map<String, String> login = new HashMap<>();
        String rest = LOGIN.matcher(text.strip()).replaceAll(found -> {
            // As in the driver, a password may hold ? and #, but they end any other value.
            String[] value = !found.group(1).equalsIgnoreCase("password")
                    ? found.group(2).split("(?=[?#])", 2)
                    : new String[] {found.group(2)};
            login.put(found.group(1).toLowerCase(Locale.ROOT), value[0]);
            return value.length > 1 ? Matcher.quoteReplacement(value[1]) : "";
        });
        // Cloudera publishes URLs with a token, and without saying that the login is by token.
        HiveUrl url = login.containsKey("jwt") ? parse(rest).withDefault("auth", "jwt") : parse(rest);
        return new Pasted(
                url,
                login.getOrDefault("user", ""),
                login.getOrDefault("jwt", login.getOrDefault("password", "")),
                login.getOrDefault("truststorepassword", ""));
    }

    /** Takes a cluster's name, or its whole address as the Azure portal shows it. */
    public static HiveUrl hdInsight(String cluster) {
        Matcher name =
                HDINSIGHT.matcher(cluster.strip().toLowerCase(Locale.ROOT).replaceAll("^https://|/$", ""));
        if (!name.matches()) {
            throw new BadRequest("Enter the cluster's name, which has only letters, digits and hyphens.");
        }
        return parse(PREFIX + name.group(1) + requireNonNullElse(name.group(2), PUBLIC_CLOUD)
                + ":443/default;transportMode=http;ssl=true;httpPath=/hive2");
    }

    public static HiveUrl server(String host, String port, Optional<String> httpPath, boolean tls) {
        String address = host.strip() + ":" + port.strip();
        checkHost(host.isBlank() ? "" : address);
        if (!httpPath.orElse("").strip().matches("[\\w./~-]*")) {
            throw new BadRequest("The HTTP path may have only letters, digits and . / _ -");
        }
        String transport = httpPath.map(path -> ";transportMode=http;httpPath=" + path.strip())
                .orElse("");
        return parse(PREFIX + address + "/default" + transport + (tls ? ";ssl=true" : ""));
    }

    private static void checkHost(String host) {
        // Given no host, the driver would start a server inside this process.
        if (host.isEmpty()) {
            throw new BadRequest("Name the host on which HiveServer2 runs.");
        }
        Matcher parts = HOST.matcher(host);
        if (!parts.matches() || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > 65_535)) {
            throw new BadRequest(
                    "The server's address must be a host name and a port from 1 to 65535, such as hive.example.com:10000.");
        }
    }

    public String host() {
        return firstHost().group(1);
    }

    /** Cloudera publishes HTTPS addresses without their port. */
    public int port() {
        return Integer.parseInt(requireNonNullElse(firstHost().group(2), isHttp() && isTls() ? "443" : "10000"));
    }

    private Matcher firstHost() {
        Matcher parts = HOST.matcher(hosts);
        if (!parts.lookingAt()) {
            throw new IllegalStateException(hosts);
        }
        return parts;
    }

    /** The server and the database, however else the URL is written. */
    public String place() {
        String servers = hosts.contains(",") ? hosts : host() + ":" + port();
        return String.join(" ", servers, database.isEmpty() ? "default" : database, option("zooKeeperNamespace"))
                .toLowerCase(Locale.ROOT);
    }

    public String option(String name) {
        return options.getOrDefault(name, "");
    }

    public boolean isHttp() {
        return option("transportMode").equalsIgnoreCase("http");
    }

    public boolean isTls() {
        return option("ssl").equalsIgnoreCase("true");
    }

    /** As {@link #hdInsight} takes it: the name alone in the public cloud. */
    public Optional<String> hdInsightCluster() {
        Matcher name = HDINSIGHT.matcher(host());
        boolean isCluster = name.matches()
                && name.group(2) != null
                && List.of(hdInsight(host()), hdInsight(host()).with("httpPath", HDINSIGHT_SPARK))
                        .contains(this);
        return isCluster ? Optional.of(host().replace(PUBLIC_CLOUD, "")) : Optional.empty();
    }

    public boolean isZooKeeper() {
        return option("serviceDiscoveryMode").toLowerCase(Locale.ROOT).startsWith("zookeeper");
    }

    HiveUrl at(String otherHosts) {
        return new HiveUrl(otherHosts, database, options, tail);
    }

    HiveUrl withDefault(String option, String value) {
        return options.containsKey(option) ? this : with(option, value);
    }

    public HiveUrl without(String... names) {
        Map<String, String> changed = new LinkedHashMap<>(options);
        changed.keySet().removeAll(List.of(names));
        return new HiveUrl(hosts, database, changed, tail);
    }

    /** For a value typed into a form, which must not be able to add options of its own. */
    public HiveUrl withTyped(String option, String what, String value) {
        if (!value.strip().matches("[\\w./@-]+")) {
            throw new BadRequest("Enter " + what + ", in letters, digits and . / @ _ -");
        }
        return with(option, value.strip());
    }

    public static HiveUrl zooKeeper(String hosts, String namespace) {
        String quorum = hosts.replaceAll("\\s", "");
        Arrays.stream(quorum.split(",", -1)).forEach(HiveUrl::checkHost);
        return parse(PREFIX + quorum + "/default;serviceDiscoveryMode=zooKeeper")
                .withTyped("zooKeeperNamespace", "the namespace", namespace);
    }

    public HiveUrl with(String option, String value) {
        Map<String, String> changed = new LinkedHashMap<>(options);
        changed.put(option, value);
        return new HiveUrl(hosts, database, changed, tail);
    }

    @Override
    public String toString() {
        return PREFIX + hosts + "/" + database
                + options.entrySet().stream()
                        .map(option -> ";" + option.getKey() + "=" + option.getValue())
                        .collect(joining())
                + tail;
    }
}
