package dev.kubesim.engine.program.sprig;

import dev.kubesim.engine.kernel.RandomStream;
import dev.kubesim.engine.model.template.GoInteger;
import dev.kubesim.engine.model.template.TemplateCall;
import dev.kubesim.engine.text.BadInputException;
import java.util.Base64;

/** Sprig's random values, from the lab's own stream. */
final class RandomFunctions {
    private static final String DIGITS = "0123456789";
    private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    private static final String OTHERS = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

    private RandomFunctions() {}

    static void addTo(FunctionTable table, SprigHost host) {
        table.add("randAlphaNum", "int", call -> host.random().nextString(LETTERS + DIGITS, count(call)));
        table.add("randAlpha", "int", call -> host.random().nextString(LETTERS, count(call)));
        table.add("randNumeric", "int", call -> host.random().nextString(DIGITS, count(call)));
        table.add("randAscii", "int", call -> host.random().nextString(LETTERS + DIGITS + OTHERS, count(call)));
        table.add("randBytes", "int", call -> Base64.getEncoder().encodeToString(bytes(host.random(), count(call))));
        table.add("uuidv4", "", call -> host.random().nextUid());
        table.add("shuffle", "string", 60, call -> shuffle(call.string(0), host.random()));
        table.add("randInt", "int int", call -> {
            long choices = call.integer(1) - call.integer(0);
            if (choices <= 0) {
                throw new BadInputException("invalid argument to Intn");
            }
            return GoInteger.of(call.integer(0) + Math.floorMod(host.random().nextLong(), choices));
        });
    }

    private static int count(TemplateCall call) {
        long count = Math.max(0, call.integer(0));
        call.budget().checkRoomFor(count);
        call.budget().charge(60 * count);
        return (int) count;
    }

    static byte[] bytes(RandomStream random, int count) {
        byte[] bytes = new byte[count];
        for (int index = 0; index < count; index++) {
            bytes[index] = (byte) random.nextLong();
        }
        return bytes;
    }

    private static String shuffle(String text, RandomStream random) {
        int[] characters = text.codePoints().toArray();
        StringBuilder out = new StringBuilder();
        for (int left = characters.length; left > 0; left--) {
            int chosen = random.nextInt(left);
            out.appendCodePoint(characters[chosen]);
            characters[chosen] = characters[left - 1];
        }
        return out.toString();
    }
}
