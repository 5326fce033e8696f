package dev.kubesim.engine.program.nginx;

import static java.util.Objects.requireNonNullElse;

import dev.kubesim.engine.node.image.Template;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.nginx.http.ErrorLog;
import dev.kubesim.engine.program.web.LogFiles;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Regexes;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the official image's own files in /docker-entrypoint.d do. */
final class EntrypointSteps {
    private static final String DEFAULT_CONF = "/etc/nginx/conf.d/default.conf";
    private static final java.util.regex.Pattern LISTEN = java.util.regex.Pattern.compile("listen {7}(\\d+);");
    private static final java.util.regex.Pattern REFERENCE =
            java.util.regex.Pattern.compile("\\$(\\w++)|\\$\\{(\\w++)}");

    private final ProgramContext context;
    private final Context process;
    private FileAccess files;
    private final StringBuilder said = new StringBuilder();
    private SortedMap<String, String> variables;

    EntrypointSteps(ProgramContext context, SortedMap<String, String> variables) {
        this.context = context;
        this.process = context.process();
        this.files = process.files();
        this.variables = variables;
    }

    SortedMap<String, String> variables() {
        return variables;
    }

    void take(String name) {
        if (name.contains("listen-on-ipv6")) {
            listenOnIpv6(name + ": info: ");
        } else if (name.contains("local-resolvers") && isSet("NGINX_ENTRYPOINT_LOCAL_RESOLVERS")) {
            variables = new TreeMap<>(variables);
            variables.put("NGINX_LOCAL_RESOLVERS", context.resolver().server());
        } else if (name.contains("envsubst-on-templates")) {
            fillTemplates(name + ": ");
        } else if (name.contains("tune-worker-processes") && isSet("NGINX_ENTRYPOINT_WORKER_PROCESSES_AUTOTUNE")) {
            context.notice(ErrorLog.notSimulated("NGINX_ENTRYPOINT_WORKER_PROCESSES_AUTOTUNE") + ", and is ignored");
        }
    }

    void say(String line) {
        if (!isSet("NGINX_ENTRYPOINT_QUIET_LOGS")) {
            said.append(line).append('\n');
        }
    }

    void flush() {
        if (said.indexOf("{{") >= 0) {
            process.stdout().print(said);
        } else if (!said.isEmpty()) {
            LogFiles.writeShared(context, "/dev/fd/1", new Template(said.toString()));
        }
        said.setLength(0);
    }

    /** As "find -follow -type f". In a mounted ConfigMap it finds each file three times, by way of "..data" too. */
    List<String> filesUnder(String folder) {
        List<String> found = new ArrayList<>();
        for (String name : files.isDirectory(folder) && files.permits(folder, Inode.READ)
                ? files.list(folder)
                : List.<String>of()) {
            String path = FilePaths.join(folder, name);
            files.find(path).ifPresent(file -> found.addAll(file.isRegular() ? List.of(path) : filesUnder(path)));
        }
        return found;
    }

    private boolean isSet(String name) {
        return !variables.getOrDefault(name, "").isEmpty();
    }

    private String setting(String name, String otherwise) {
        return isSet("NGINX_ENVSUBST_" + name) ? variables.getOrDefault("NGINX_ENVSUBST_" + name, "") : otherwise;
    }

    private void listenOnIpv6(String prefix) {
        if (files.find(DEFAULT_CONF).filter(Inode::isRegular).isEmpty()) {
            say(prefix + DEFAULT_CONF + " is not a file or does not exist");
            return;
        } else if (!files.permits(DEFAULT_CONF, Inode.WRITE)) {
            say(prefix + "can not modify " + DEFAULT_CONF + " (read-only file system?)");
            return;
        }
        String text = files.read(DEFAULT_CONF).text();
        if (text.contains("listen  [::]:")) {
            say(prefix + "IPv6 listen already enabled");
            return;
        }
        say(prefix + "Getting the checksum of " + DEFAULT_CONF);
        if (context.image()
                .entry()
                .originalText(DEFAULT_CONF)
                .filter(text::equals)
                .isEmpty()) {
            say(prefix + DEFAULT_CONF + " differs from the packaged version");
            return;
        }
        files.write(DEFAULT_CONF, Bytes.utf8(LISTEN.matcher(text).replaceFirst("$0\n    listen  [::]:$1;")));
        process.shareFiles(List.of(DEFAULT_CONF));
        files = process.files();
        say(prefix + "Enabled listen on IPv6 in " + DEFAULT_CONF);
    }

    private void fillTemplates(String prefix) {
        String from = setting("TEMPLATE_DIR", "/etc/nginx/templates");
        String to = setting("OUTPUT_DIR", "/etc/nginx/conf.d");
        String suffix = setting("TEMPLATE_SUFFIX", ".template");
        if (!files.isDirectory(from)) {
            return;
        } else if (!files.permits(to, Inode.WRITE)) {
            say(prefix + "ERROR: " + from + " exists, but " + to + " is not writable");
            return;
        }
        for (String template : filesUnder(from)) {
            if (template.endsWith(suffix)
                    && template.length() - suffix.length()
                            > FilePaths.join(from, "").length()) {
                String output = to + "/"
                        + template.substring(FilePaths.join(from, "").length(), template.length() - suffix.length());
                files.makeDirectories(FilePaths.parent(output));
                say(prefix + "Running envsubst on " + template + " to " + output);
                files.write(output, Bytes.utf8(substitute(files.read(template).text())));
            } else if (template.endsWith(setting("STREAM_TEMPLATE_SUFFIX", ".stream-template"))) {
                context.notice(ErrorLog.notSimulated("a template for the \"stream\" block") + ", and is ignored");
            }
        }
    }

    /** Only the variables that are set are replaced, so that nginx's own are left. */
    private String substitute(String template) {
        process.charge(40L * template.length());
        return REFERENCE.matcher(template).replaceAll(reference -> {
            String name = requireNonNullElse(reference.group(1), reference.group(2));
            boolean isWanted = variables.containsKey(name) && Regexes.isFound(setting("FILTER", ""), name, process);
            String value = isWanted ? variables.getOrDefault(name, "") : reference.group();
            process.charge(200 + 50L * value.length());
            return java.util.regex.Matcher.quoteReplacement(value);
        });
    }
}
