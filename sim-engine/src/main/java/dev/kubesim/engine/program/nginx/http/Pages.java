package dev.kubesim.engine.program.nginx.http;

import dev.kubesim.engine.network.HttpReply;
import dev.kubesim.engine.text.Bytes;

/** nginx's words for each status, and the page that it sends with them. */
final class Pages {
    static final int CLOSE = 444;
    static final int PLAIN_TO_SECURE_PORT = 497;

    private Pages() {}

    static String reason(int status) {
        return switch (status) {
            case 302 -> "Moved Temporarily";
            case 405 -> "Not Allowed";
            case 408 -> "Request Time-out";
            case 414 -> "Request-URI Too Large";
            case 421 -> "Misdirected Request";
            case 503 -> "Service Temporarily Unavailable";
            case 504 -> "Gateway Time-out";
            case 505 -> "HTTP Version Not Supported";
            case 507 -> "Insufficient Storage";
            case 100, 101, 418, 422 -> "";
            default -> HttpReply.phrase(status);
        };
    }

    static boolean isRedirect(int status) {
        return (status >= 301 && status <= 303) || status == 307 || status == 308;
    }

    /** @param signature the server's name, with or without its version */
    static Outcome.Content of(int status, String signature) {
        if (status == PLAIN_TO_SECURE_PORT) {
            String cause = "The plain HTTP request was sent to HTTPS port";
            return page(400, "400 " + cause, "400 Bad Request</h1></center>\r\n<center>" + cause, signature);
        } else if (reason(status).isEmpty() || (status < 400 && !isRedirect(status))) {
            return Outcome.Content.of(status, "", Bytes.EMPTY);
        }
        String title =
                status + " " + (status == 302 ? "Found" : status == 401 ? "Authorization Required" : reason(status));
        return page(status, title, title + "</h1>", signature);
    }

    private static Outcome.Content page(int status, String title, String heading, String signature) {
        return Outcome.Content.of(
                status,
                "text/html",
                Bytes.utf8("<html>\r\n<head><title>" + title + "</title></head>\r\n<body>\r\n<center><h1>" + heading
                        + "</center>\r\n<hr><center>" + signature + "</center>\r\n</body>\r\n</html>\r\n"));
    }
}
