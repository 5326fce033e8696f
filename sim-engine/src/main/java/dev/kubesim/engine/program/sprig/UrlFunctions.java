package dev.kubesim.engine.program.sprig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Ascii;
import dev.kubesim.engine.model.template.GoMap;
import dev.kubesim.engine.model.template.GoTypes;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.GoStrings;
import dev.kubesim.engine.text.RawText;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code urlParse} and {@code urlJoin}, with the rules of Go's net/url. */
final class UrlFunctions {
    private static final Pattern SCHEME = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*+):");
    private static final String KEPT_IN_PATH = "$&+,/:;=@";
    private static final String KEPT_IN_HOST = "!$&'()*+,;=:[]<>\"";

    private UrlFunctions() {}

    static void addTo(FunctionTable table) {
        table.add("urlParse", "string", 60, call -> {
            call.budget().allocate(1000L + 2L * call.string(0).length());
            try {
                return parse(call.string(0));
            } catch (BadInputException e) {
                throw new BadInputException(
                        "unable to parse url: parse " + GoStrings.quote(call.string(0)) + ": " + e.getMessage(), e);
            }
        });
        table.add("urlJoin", "map", UrlFunctions::join);
    }

    private static GoMap parse(String url) {
        GoMap parts = GoMap.empty();
        List.of("scheme", "host", "hostname", "path", "query", "opaque", "fragment", "userinfo")
                .forEach(key -> parts.put(key, ""));
        String rest = before(url, '#');
        parts.put("fragment", unescape(after(url, '#'))).put("query", after(rest, '?'));
        if (rest.chars().anyMatch(c -> c < ' ' || c == 0x7f)) {
            throw new BadInputException("net/url: invalid control character in URL");
        } else if (rest.startsWith(":")) {
            throw new BadInputException("missing protocol scheme");
        }
        rest = before(rest, '?');
        Matcher scheme = SCHEME.matcher(rest);
        boolean hasScheme = scheme.lookingAt();
        if (hasScheme) {
            parts.put("scheme", Ascii.toLowerCase(scheme.group(1)));
            rest = rest.substring(scheme.end());
        }
        if (hasScheme && !rest.startsWith("/")) {
            return parts.put("opaque", rest);
        } else if (before(rest, '/').contains(":")) {
            throw new BadInputException("first path segment in URL cannot contain colon");
        } else if (rest.startsWith("//") && (hasScheme || !rest.startsWith("///"))) {
            String authority = before(rest.substring(2), '/');
            readAuthority(authority, parts);
            rest = rest.substring(2 + authority.length());
        }
        return parts.put("path", unescape(rest));
    }

    private static void readAuthority(String authority, GoMap parts) {
        int at = authority.lastIndexOf('@');
        String host = authority.substring(at + 1);
        int colon = host.lastIndexOf(':');
        String port = colon > host.lastIndexOf(']') ? host.substring(colon) : "";
        if (host.startsWith("[") && !host.contains("]")) {
            throw new BadInputException("missing ']' in host");
        } else if (!port.matches("(:[0-9]*+)?")) {
            throw new BadInputException("invalid port " + GoStrings.quote(port) + " after host");
        }
        for (int index = 0; index < host.length(); index++) {
            char c = host.charAt(index);
            if (c < 0x80 && c != '%' && !isKept(c, KEPT_IN_HOST)) {
                throw new BadInputException(
                        "invalid character " + GoStrings.quote(String.valueOf(c)) + " in host name");
            }
        }
        String name = host.substring(0, host.length() - port.length());
        parts.put("host", host)
                .put(
                        "hostname",
                        name.startsWith("[") && name.endsWith("]") ? name.substring(1, name.length() - 1) : name)
                .put("userinfo", userInformation(authority.substring(0, Math.max(0, at))));
    }

    private static String userInformation(String text) {
        return escape(unescape(before(text, ':')), "$&+,;=")
                + (text.contains(":") ? ":" + escape(unescape(after(text, ':')), "$&+,;=") : "");
    }

    private static String join(TemplateCall call) {
        String scheme = part(call, "scheme");
        StringBuilder out = new StringBuilder(scheme.isEmpty() ? "" : scheme + ":").append(part(call, "opaque"));
        if (part(call, "opaque").isEmpty()) {
            String user = userInformation(part(call, "userinfo"));
            String host = escape(part(call, "host"), KEPT_IN_HOST);
            String path = escape(part(call, "path"), KEPT_IN_PATH);
            out.append(!host.isEmpty() || !user.isEmpty() || (!scheme.isEmpty() && !path.isEmpty()) ? "//" : "")
                    .append(user.isEmpty() ? "" : user + "@")
                    .append(host)
                    .append(!host.isEmpty() && !path.isEmpty() && !path.startsWith("/") ? "/" : "")
                    .append(out.isEmpty() && before(path, '/').contains(":") ? "./" : "")
                    .append(path);
        }
        String query = part(call, "query");
        String fragment = escape(part(call, "fragment"), KEPT_IN_PATH + "?!()*");
        return out + (query.isEmpty() ? "" : "?" + query) + (fragment.isEmpty() ? "" : "#" + fragment);
    }

    private static String part(TemplateCall call, String key) {
        Object value = call.map(0).has(key) ? call.map(0).get(key) : "";
        if (!(value instanceof String text)) {
            throw new BadInputException(
                    "unable to parse " + key + " key, must be of type string, but " + GoTypes.kindOf(value) + " found");
        }
        call.budget().charge(100 + 60L * text.length());
        return text;
    }

    private static String before(String text, char separator) {
        return text.indexOf(separator) < 0 ? text : text.substring(0, text.indexOf(separator));
    }

    private static String after(String text, char separator) {
        return text.indexOf(separator) < 0 ? "" : text.substring(text.indexOf(separator) + 1);
    }

    private static boolean isKept(char c, String alsoKept) {
        return c < 0x80 && (Character.isLetterOrDigit(c) || "-_.~".indexOf(c) >= 0 || alsoKept.indexOf(c) >= 0);
    }

    private static String escape(String text, String alsoKept) {
        StringBuilder out = new StringBuilder();
        for (byte value : RawText.encode(text)) {
            char c = (char) Byte.toUnsignedInt(value);
            out.append(
                    isKept(c, alsoKept)
                            ? String.valueOf(c)
                            : "%" + HexFormat.of().withUpperCase().toHexDigits(value));
        }
        return out.toString();
    }

    private static String unescape(String text) {
        String bytes = new String(RawText.encode(text), ISO_8859_1);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int at = 0; at < bytes.length(); at++) {
            if (bytes.charAt(at) != '%') {
                out.write(bytes.charAt(at));
                continue;
            }
            String digits = bytes.substring(at + 1, Math.min(at + 3, bytes.length()));
            if (digits.length() < 2 || !digits.chars().allMatch(HexFormat::isHexDigit)) {
                throw new BadInputException("invalid URL escape " + GoStrings.quote("%" + digits));
            }
            out.write(HexFormat.fromHexDigits(digits));
            at += 2;
        }
        return RawText.decode(out.toByteArray());
    }
}
