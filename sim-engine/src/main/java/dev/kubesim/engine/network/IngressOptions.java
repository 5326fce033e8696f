package dev.kubesim.engine.network;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.Ingress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an Ingress's annotations say, with ingress-nginx's defaults for those that are missing or cannot be read. */
record IngressOptions(Ingress ingress) {
    static final int DEFAULT_READ_SECONDS = 60;
    private static final int DEFAULT_CONNECT_SECONDS = 5;
    private static final long DEFAULT_BODY_BYTES = 1 << 20;
    private static final Pattern SIZE = Pattern.compile("(\\d{1,9})([kmg]?)");

    long connectMillis() {
        return millis("proxy-connect-timeout", DEFAULT_CONNECT_SECONDS);
    }

    long readMillis() {
        return millis("proxy-read-timeout", DEFAULT_READ_SECONDS);
    }

    boolean allowsBody(int bytes) {
        Matcher size = SIZE.matcher(Ascii.toLowerCase(ingress.option("proxy-body-size")));
        long most = size.matches()
                ? Long.parseLong(size.group(1))
                        << (10 * List.of("", "k", "m", "g").indexOf(size.group(2)))
                : DEFAULT_BODY_BYTES;
        return most == 0 || bytes <= most;
    }

    boolean backendSpeaksTls() {
        return Ascii.equalsIgnoreCase(ingress.option("backend-protocol").strip(), "HTTPS");
    }

    boolean demandsTls(String host) {
        return ingress.option("force-ssl-redirect").equals("true")
                || (!ingress.option("ssl-redirect").equals("false")
                        && ingress.spec().objects("tls").stream()
                                .flatMap(tls -> tls.strings("hosts").stream())
                                .anyMatch(covered -> Ingress.covers(covered, host)));
    }

    private long millis(String name, int absent) {
        Integer seconds = Ints.tryParse(ingress.option(name));
        return 1000L * (seconds == null || seconds <= 0 ? absent : seconds);
    }
}
