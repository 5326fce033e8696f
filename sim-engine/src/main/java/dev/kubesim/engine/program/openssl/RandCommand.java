package dev.kubesim.engine.program.openssl;

import com.google.common.primitives.Longs;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.kubesim.engine.pki.Entropy;
import dev.kubesim.engine.text.Bytes;
import java.util.HexFormat;
import java.util.List;

/** {@code openssl rand}. Its bytes follow from the lab's seed. */
final class RandCommand implements Subcommand {
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern SIZE = Pattern.compile("(\\d*)(.*)");

    @Override
    public String options() {
        return "out base64 hex";
    }

    @Override
    public int run(OpensslRun run, Switches switches) {
        if (switches.operands(1).isEmpty()) {
            return 0;
        }
        int count = count(switches);
        run.charge(20L * count);
        byte[] bytes = Entropy.bytes(count, run.random());
        run.redirect(switches, switches.has("hex") || switches.has("base64") ? "w" : "wb");
        run.write(
                switches.has("hex")
                        ? Bytes.utf8(HexFormat.of().formatHex(bytes) + "\n")
                        : switches.has("base64") ? Bytes.utf8(Base64Command.lines(bytes)) : Bytes.copyOf(bytes));
        return 0;
    }

    private static int count(Switches switches) {
        Matcher size = SIZE.matcher(switches.operands().get(0));
        if (!size.matches()) {
            throw switches.misused();
        }
        int power = List.of("", "K", "M", "G", "T").indexOf(size.group(2));
        Long number = size.group(1).length() > 9 ? Long.valueOf(Integer.MAX_VALUE) : Longs.tryParse(size.group(1));
        if (power < 0) {
            throw switches.misused().after("Invalid size suffix " + size.group(2));
        } else if (number == null || number == 0) {
            throw switches.misused();
        } else if (number > (long) MAX_BYTES >> (10 * power)) {
            throw switches.lacking("of more than " + (MAX_BYTES >> 20) + " MiB");
        }
        return number.intValue() << (10 * power);
    }
}
