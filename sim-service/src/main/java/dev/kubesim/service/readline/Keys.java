package dev.kubesim.service.readline;

/** Splits what a terminal sends into keys. A key is the characters that stand for it, and a bracketed paste is one key. */
public final class Keys {
    public static final char INTERRUPT = '\003';
    public static final char ESCAPE = '\033';

    private static final String PASTE_START = "\033[200~";
    private static final String PASTE_END = "\033[201~";
    private static final int MAX_SEQUENCE = 32;

    private Keys() {}

    public static String control(char letter) {
        return String.valueOf((char) (letter & 0x1f));
    }

    static String alt(String key) {
        return ESCAPE + key;
    }

    /** Where the key that starts at an index ends, or -1 if not all of it has come. */
    public static int end(StringBuilder input, int start) {
        char first = input.charAt(start);
        int next = input.offsetByCodePoints(start, 1);
        if (first != ESCAPE && first != ('X' & 0x1f) && first != ('V' & 0x1f)) {
            return next;
        } else if (next == input.length()) {
            return -1;
        }
        char second = input.charAt(next);
        if (second == INTERRUPT) {
            return next;
        } else if (first == ESCAPE && (second == '[' || second == 'O')) {
            return endOfSequence(input, start);
        }
        return input.offsetByCodePoints(next, 1);
    }

    private static int endOfSequence(StringBuilder input, int start) {
        for (int index = start + 2; index < input.length(); index++) {
            char character = input.charAt(index);
            if (character < ' ' || character > '~' || index - start == MAX_SEQUENCE) {
                return index;
            } else if (character >= '@' && !PASTE_START.equals(input.substring(start, index + 1))) {
                return index + 1;
            } else if (character >= '@') {
                int end = input.indexOf(PASTE_END, index);
                return end < 0 ? -1 : end + PASTE_END.length();
            }
        }
        return -1;
    }

    /** The text that a key stands for, or "" if it is a command. */
    static String textOf(String key) {
        if (isPaste(key)) {
            return key.substring(PASTE_START.length(), key.length() - PASTE_END.length())
                    .replace("\r\n", "\n")
                    .replace('\r', '\n');
        } else if (key.startsWith(control('V'))) {
            return key.substring(1);
        }
        return Character.isISOControl(key.charAt(0)) ? "" : key;
    }

    static boolean isPaste(String key) {
        return key.startsWith(PASTE_START);
    }

    static boolean isEnter(String key) {
        return key.equals("\r") || key.equals("\n");
    }

    static boolean isBackspace(String key) {
        return key.equals("\177") || key.equals("\b");
    }
}
