package dev.kubesim.engine.program.wordpress;

import com.google.common.collect.Maps;
import dev.kubesim.engine.network.HttpCall;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.database.Failure;
import dev.kubesim.engine.program.database.PhpSite;
import dev.kubesim.engine.program.database.Release;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The wordpress image. Each page logs in to the database, and an installation is rows in it. */
public final class WordPress extends PhpSite {
    private static final String INSTALLER = "/wp-admin/install.php";
    private static final int LOGIN_ATTEMPTS = 10;

    @Override
    protected Needs needs() {
        return new Needs(3000, 64 << 20, 40);
    }

    @Override
    protected void prepare(ProgramContext context, boolean isQuiet) {
        Context process = context.process();
        FileAccess files = process.files();
        Consumer<String> log = isQuiet ? line -> {} : process.stderr()::println;
        List<String> variables = process.environment().keySet().stream()
                .filter(name -> name.startsWith("WORDPRESS_"))
                .toList();
        try {
            if (!files.exists(ROOT + "/index.php")) {
                log.accept("WordPress not found in " + ROOT + " - copying now...");
                Stream.of("wp-admin", "wp-content/plugins", "wp-content/themes", "wp-includes")
                        .forEach(name -> files.makeDirectories(ROOT + "/" + name));
                Stream.of("/index.php", "/wp-login.php", INSTALLER)
                        .forEach(name -> files.write(ROOT + name, Bytes.utf8("<?php\n")));
                log.accept("Complete! WordPress has been successfully copied to " + ROOT);
            }
            if (!files.exists(ROOT + Database.CONFIGURATION) && !variables.isEmpty()) {
                if (!Database.isMadeByEntrypoint(context)) {
                    log.accept("No 'wp-config.php' found in " + ROOT
                            + ", but 'WORDPRESS_...' variables supplied; copying 'wp-config-docker.php' ("
                            + String.join(" ", variables) + ")");
                }
                files.write(ROOT + Database.CONFIGURATION, Database.FROM_VARIABLES);
            }
        } catch (FileException e) {
            if (!isQuiet) {
                throw new Failure(
                        "tar: ./index.php: Cannot open: " + e.reason().text()
                                + "\ntar: Exiting with failure status due to previous errors",
                        2);
            }
        }
        if (variables.contains("WORDPRESS_CONFIG_EXTRA")
                || files.find(ROOT + Database.CONFIGURATION)
                        .filter(file -> !file.content().equals(Database.FROM_VARIABLES))
                        .isPresent()) {
            context.notice(
                    "WordPress: PHP in wp-config.php or WORDPRESS_CONFIG_EXTRA is not simulated; only the WORDPRESS_DB_ variables count");
        }
    }

    @Override
    protected boolean mayStart(ProgramContext context, int earlierFailures) {
        Context process = context.process();
        if (!Database.isMadeByEntrypoint(context)
                || process.environment().keySet().stream().noneMatch(name -> name.startsWith("WORDPRESS_"))) {
            return true;
        }
        Database database = new Database(context);
        Optional<String> complaint = database.create();
        if (database.failure().isPresent()) {
            Database.Failed failed = database.failure().get();
            process.stderr().println("\nMySQL Connection Error: (" + failed.code() + ") " + failed.reason());
            if (earlierFailures + 1 < LOGIN_ATTEMPTS) {
                return false;
            }
        } else if (complaint.isPresent()) {
            process.stderr().println("\nMySQL \"CREATE DATABASE\" Error: " + complaint.get());
        } else {
            return true;
        }
        if (Release.of(context).isBefore(5, 1)) {
            throw new Failure("");
        }
        process.stderr()
                .println("\nWARNING: unable to establish a database connection to '" + database.host()
                        + "'\n  continuing anyways (which might have unexpected results)\n");
        return true;
    }

    @Override
    protected Optional<HttpReply> page(ProgramContext context, String path, HttpCall call) {
        FileAccess files = context.process().files();
        if (!files.exists(ROOT + "/index.php")
                || (files.find(ROOT + path).filter(Inode::isRegular).isPresent()
                        && !path.matches("/(index|wp-login|wp-admin/install)\\.php"))) {
            return Optional.empty();
        } else if (!files.exists(ROOT + Database.CONFIGURATION)) {
            return Optional.of(
                    path.equals("/wp-admin/setup-config.php")
                            ? Pages.setUp(context)
                            : redirect(call, "/wp-admin/setup-config.php"));
        }
        Database database = new Database(context);
        HttpReply reply = pageFrom(database, context, path, call);
        return Optional.of(reply.taking(database.waitedMillis()));
    }

    private static HttpReply pageFrom(Database database, ProgramContext context, String path, HttpCall call) {
        Map<String, String> options = database.options();
        if (database.failure().isPresent()) {
            return Pages.noDatabase(database.failure().get(), path.equals(INSTALLER) || database.isDebugging());
        } else if (!options.containsKey("siteurl")) {
            return path.equals(INSTALLER) ? install(database, context, call) : redirect(call, INSTALLER);
        }
        String title = options.getOrDefault("blogname", "");
        return switch (path) {
            case "/", "/index.php" -> Pages.home(title, database.posts());
            case INSTALLER ->
                Pages.installer(
                        "<h1>Already Installed</h1><p>You appear to have already installed WordPress. To reinstall please clear your old database tables first.</p>");
            case "/wp-login.php" ->
                call.method().equals("POST")
                        ? notSimulated(context, "WordPress: logging in is not simulated")
                        : Pages.logIn(title);
            default ->
                path.startsWith("/wp-admin")
                        ? redirect(call, "/wp-login.php")
                        : path.startsWith("/wp-")
                                ? notSimulated(
                                        context,
                                        "WordPress: its pages are not simulated, but for the home page, the installer and the login form")
                                : Pages.notFound(title);
        };
    }

    private static HttpReply install(Database database, ProgramContext context, HttpCall call) {
        if (!"2".equals(queryOf(call, context.process()).get("step"))) {
            return Pages.installationForm("");
        }
        Map<String, String> form = Maps.transformValues(
                fieldsOf(call.body().text(), context.process()),
                value -> Texts.truncate(value, 200, "").strip());
        String user = form.getOrDefault("user_name", "");
        String email = form.getOrDefault("admin_email", "");
        if (user.isEmpty()) {
            return Pages.installationForm("Please provide a valid username.");
        } else if (!form.getOrDefault("admin_password", "").equals(form.getOrDefault("admin_password2", ""))) {
            return Pages.installationForm("Your passwords do not match. Please try again.");
        } else if (!email.matches("[^@\\s]+@[^@\\s.]+\\.[^@\\s]+")) {
            return Pages.installationForm(
                    email.isEmpty()
                            ? "You must provide an email address."
                            : "Sorry, that is not a valid email address. Email addresses look like <code>username@example.com</code>.");
        }
        return database.install(siteOf(call), form.getOrDefault("weblog_title", ""), user, email)
                .map(Pages::databaseError)
                .orElseGet(() -> Pages.installer(
                        "<h1>Success!</h1>\n<p>WordPress has been installed. Thank you, and enjoy!</p>"));
    }

    private static HttpReply redirect(HttpCall call, String path) {
        return HttpReply.html(302, "").withHeader("Location", siteOf(call) + path);
    }

    private static String siteOf(HttpCall call) {
        return (call.header("X-Forwarded-Proto").contains("https") ? "https://" : "http://")
                + Texts.truncate(call.header("Host"), 255, "");
    }
}
