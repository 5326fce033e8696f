package dev.kubesim.engine.shell.syntax;

/** What may name a variable. */
public final class Names {
    private Names() {}

    public static boolean isName(String text) {
        return !text.isEmpty() && isStart(text.charAt(0)) && text.chars().allMatch(Names::isPart);
    }

    public static boolean isStart(int c) {
        return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    public static boolean isPart(int c) {
        return isStart(c) || isDigit(c);
    }

    public static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }
}
