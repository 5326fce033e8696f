package dev.kubesim.engine.program.nettools;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.text.BadInputException;
import java.util.Optional;

/** The numbers of a network tool's command line. */
final class Numbers {
    private static final ImmutableBiMap<String, Integer> SERVICES = ImmutableBiMap.of(
            "ssh",
            22,
            "domain",
            53,
            "http",
            80,
            "https",
            443,
            "mysql",
            3306,
            "postgresql",
            5432,
            "redis",
            6379,
            "http-alt",
            8080);

    private Numbers() {}

    /** In BusyBox's words if it is none. */
    static int whole(Options options, String name, int absent) {
        return options.value(name).map(Numbers::whole).orElse(absent);
    }

    static int whole(String text) {
        Integer number = Ints.tryParse(text);
        if (number == null || number < 0) {
            throw new BadInputException("invalid number '" + text + "'");
        }
        return number;
    }

    /** By its number, or by its name in /etc/services. */
    static Optional<Integer> port(String text) {
        return Optional.ofNullable(Ints.tryParse(text))
                .filter(port -> port >= 0 && port <= 65_535)
                .or(() -> Optional.ofNullable(SERVICES.get(text)));
    }

    static Optional<String> serviceAt(int port) {
        return Optional.ofNullable(SERVICES.inverse().get(port));
    }
}
