package dev.kubesim.engine.kernel.upgrade;

import dev.kubesim.engine.model.JsonArray;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.text.Texts;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/**
 * nginx and httpd were behaviours, which kept a port, a root and some fixed answers out of their files. One that runs gets a configuration that
 * says just that, so it answers as it did until it is reloaded, whatever its files hold.
 */
final class WebServers {
    private static final String FILE = "/etc/nginx/nginx.conf";
    private static final String APACHE = "/usr/local/apache2";
    private static final String LOG_FORMAT =
            "'$remote_addr - - [$time_local] \"$request\" $status $body_bytes_sent \"-\""
                    + " \"$http_user_agent\" \"-\"'";
    private static final JsonObject RUN_FOLDER = JsonObject.of("/var/run", JsonArray.of("DIRECTORY", "", 0755, 0, 0));
    private static final int MAX_WORD_LENGTH = 1000;

    private WebServers() {}

    static void upgrade(StoredTree stored) {
        for (String section : new String[] {"shell.containers", "shell.terminalUserlands"}) {
            stored.add("section/" + section + "/userlands/*", "sharedFiles", new POJONode(JsonObject.EMPTY));
        }
        stored.each("section/shell.containers/userlands/*", WebServers::keepRunFolder);
        RunningBehaviors.each(stored, running -> {
            if (running.name().equals("nginx")) {
                running.become("nginx", "nginx", masterOf(running));
            } else if (running.name().equals("httpd-foreground")) {
                running.become("apache-httpd", "httpd", parentOf(running));
            }
        });
    }

    /** An image may now link /var/run to /run, which would lead away from what a running container has mounted there. */
    private static void keepRunFolder(ObjectNode userland) {
        if (userland.path("spec").path("mounts").values().stream()
                .anyMatch(mount -> mount.path("path").asString().startsWith("/var/run"))) {
            userland.putPOJO("sharedFiles", RUN_FOLDER);
        }
    }

    private static ObjectNode masterOf(RunningBehaviors.Running running) {
        ObjectNode master = running.process().objectNode();
        master.put("stage", "ADOPTED").put("dueMillis", 0).put("bindAttempts", 0);
        master.putObject("invocation")
                .put("file", FILE)
                .put("prefix", "/etc/nginx/")
                .put("globals", "")
                .put("isRoot", false);
        master.putPOJO("files", JsonObject.of(FILE, configurationOf(running)));
        ObjectNode workers = master.putObject("workers").put("requests", 0).putNull("standings");
        workers.putPOJO("hosts", JsonObject.EMPTY)
                .set("user", running.process().get("user").deepCopy());
        return master;
    }

    private static String configurationOf(RunningBehaviors.Running running) {
        JsonObject parameters = parametersOf(running);
        JsonArray routes = running.progress().path("routes") instanceof POJONode tree
                ? (JsonArray) tree.getPojo()
                : JsonArray.EMPTY;
        String start = "error_log /dev/stderr notice; events {} pid "
                + (parameters.string("cache").equals("/tmp") ? "/tmp" : "/run") + "/nginx.pid;\n";
        if (running.port() == 0) {
            return start;
        }
        StringBuilder text = new StringBuilder(start)
                .append("http { log_format main " + LOG_FORMAT + "; access_log /dev/stdout main;\n")
                .append("client_max_body_size 0;\n")
                .append("server { listen " + (parameters.string("address").startsWith("127.") ? "127.0.0.1:" : "")
                        + running.port() + ";\n")
                .append("root " + quoted(parameters.string("root").replace("$", "")) + ";\n");
        Set<String> paths = new TreeSet<>();
        for (JsonObject route : routes.view(each -> each)) {
            if (paths.add(route.string("path")) && route.string("path").length() <= MAX_WORD_LENGTH) {
                text.append("location " + quoted(route.string("path")) + " { set $body '';\n");
                for (String piece : Texts.pieces(route.string("body"), MAX_WORD_LENGTH)) {
                    text.append("set $body " + quoted("${body}" + piece.replaceAll("\\$(?![a-z_])", "")) + ";\n");
                }
                text.append("return " + route.integer("status") + " $body; }\n");
            }
        }
        return text.append("} }\n").toString();
    }

    private static ObjectNode parentOf(RunningBehaviors.Running running) {
        ObjectNode parent =
                running.process().objectNode().put("stage", "ADOPTED").put("stopAtMillis", 0);
        ObjectNode invocation = parent.putObject("invocation")
                .put("root", APACHE)
                .put("file", APACHE + "/conf/httpd.conf")
                .put("isStatic", true);
        invocation.putPOJO("variables", JsonObject.EMPTY).putArray("defined").add("FOREGROUND");
        String text = (running.port() == 0 ? "" : "Listen " + running.port()) + "\nDocumentRoot "
                + parametersOf(running).string("root") + "\nErrorLog /dev/stderr\nTransferLog /dev/stdout\n";
        parent.putPOJO("files", JsonObject.of(APACHE + "/conf/httpd.conf", text));
        return parent.set("user", running.process().get("user").deepCopy());
    }

    private static JsonObject parametersOf(RunningBehaviors.Running running) {
        return running.progress().path("parameters") instanceof POJONode tree
                ? (JsonObject) tree.getPojo()
                : JsonObject.EMPTY;
    }

    private static String quoted(String word) {
        return '"' + word.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
