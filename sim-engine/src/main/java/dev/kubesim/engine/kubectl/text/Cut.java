package dev.kubesim.engine.kubectl.text;

/** A text cut at the first separator. Without one, all of it is before and nothing after. */
public record Cut(String before, String after, boolean found) {
    public static Cut at(char separator, String text) {
        int index = text.indexOf(separator);
        return index < 0
                ? new Cut(text, "", false)
                : new Cut(text.substring(0, index), text.substring(index + 1), true);
    }
}
