package dev.kubesim.engine.program.wordpress;

import static java.util.stream.Collectors.joining;

import com.google.common.html.HtmlEscapers;
import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.node.runtime.ProgramContext;
import dev.kubesim.engine.program.sql.Row;
import java.util.List;
import java.util.stream.Stream;

/** WordPress's pages, with its titles, headings and form fields, and without its styles and scripts. */
final class Pages {
    private Pages() {}

    /** Only the installer, and a site with WORDPRESS_DEBUG, say why. */
    static HttpReply noDatabase(Database.Failed failed, boolean saysWhy) {
        String heading =
                saysWhy && failed.isLoggedIn() ? "Cannot select database" : "Error establishing a database connection";
        return page(
                500,
                saysWhy ? "WordPress &rsaquo; Error" : "Database Error",
                (saysWhy ? "<p><code>" + escaped(failed.reason()) + "</code></p>\n" : "") + "<h1>" + heading + "</h1>");
    }

    static HttpReply databaseError(String message) {
        return installer(
                "<p class=\"wpdberror\"><strong>WordPress database error:</strong> [" + escaped(message) + "]</p>");
    }

    static HttpReply setUp(ProgramContext context) {
        String notice =
                "WordPress: writing wp-config.php through its form is not simulated; set the WORDPRESS_DB_ variables";
        context.noteNotice(notice);
        return page(200, "WordPress &rsaquo; Setup Configuration File", "<p>kubesim: " + notice + "</p>");
    }

    static HttpReply installer(String body) {
        return page(200, "WordPress &rsaquo; Installation", body);
    }

    static HttpReply installationForm(String complaint) {
        return installer(
                "<h1>Welcome</h1>\n" + (complaint.isEmpty() ? "" : "<p class=\"message\">" + complaint + "</p>\n")
                        + form(
                                "install.php?step=2",
                                "weblog_title",
                                "user_name",
                                "admin_password",
                                "admin_password2",
                                "admin_email"));
    }

    static HttpReply logIn(String site) {
        return page(200, "Log In &lsaquo; " + escaped(site) + " &#8212; WordPress", form("wp-login.php", "log", "pwd"));
    }

    static HttpReply home(String site, List<Row> posts) {
        return page(
                200,
                escaped(site),
                "<h1>" + escaped(site) + "</h1>"
                        + posts.stream()
                                .map(post -> "\n<h2>" + escaped(post.cell(0).orElse("")) + "</h2>\n<p>"
                                        + escaped(post.cell(1).orElse("")) + "</p>")
                                .collect(joining()));
    }

    static HttpReply notFound(String site) {
        return page(404, "Page not found &#8211; " + escaped(site), "<h1>Page not found</h1>");
    }

    private static String form(String action, String... fields) {
        return Stream.of(fields)
                .map(name -> "<input name=\"" + name + "\">\n")
                .collect(joining(
                        "", "<form method=\"post\" action=\"" + action + "\">\n", "<input type=\"submit\">\n</form>"));
    }

    private static HttpReply page(int status, String title, String body) {
        return HttpReply.html(
                status,
                "<!DOCTYPE html>\n<html>\n<head>\n<title>" + title + "</title>\n</head>\n<body>\n" + body
                        + "\n</body>\n</html>\n");
    }

    private static String escaped(String text) {
        return HtmlEscapers.htmlEscaper().escape(text);
    }
}
