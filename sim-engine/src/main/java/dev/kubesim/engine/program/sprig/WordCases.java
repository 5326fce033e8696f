package dev.kubesim.engine.program.sprig;

import dev.kubesim.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;

/** {@code camelcase}, {@code snakecase} and {@code kebabcase}. */
final class WordCases {
    private enum Sort {
        CONNECTOR,
        PUNCTUATION,
        CAPITALIZED,
        SMALL,
        NUMBER,
        OTHER
    }

    private record Word(Sort sort, String text) {
        boolean isSmallOrNumber() {
            return sort == Sort.SMALL || sort == Sort.NUMBER;
        }

        boolean parts() {
            return sort == Sort.CONNECTOR || sort == Sort.PUNCTUATION;
        }
    }

    private WordCases() {}

    /** "http_server" and "HTTP_SERVER" become "HttpServer". One connector goes between two words; any more stay. */
    static String pascal(String text) {
        StringBuilder out = new StringBuilder();
        boolean hasWord = false;
        boolean startsWord = true;
        boolean inCapitals = false;
        for (int c : text.codePoints().toArray()) {
            if (sortOf(c) == Sort.CONNECTOR) {
                out.appendCodePoint(c);
                startsWord = true;
                continue;
            } else if (startsWord && hasWord) {
                out.deleteCharAt(out.length() - 1);
            }
            inCapitals = (startsWord || inCapitals) && Character.isUpperCase(c);
            out.appendCodePoint(startsWord ? Character.toUpperCase(c) : inCapitals ? Character.toLowerCase(c) : c);
            hasWord = true;
            startsWord = false;
        }
        return out.toString();
    }

    /** "HTTPServer" becomes "http_server". A number joins the small letters after it, or else the word before it. */
    static String joined(String text, char connector) {
        List<Word> words = words(text);
        StringBuilder out = new StringBuilder();
        boolean inNumber = false;
        for (int index = 0; index < words.size(); index++) {
            Word word = words.get(index);
            boolean continues = inNumber && word.isSmallOrNumber();
            boolean startsNumber = word.sort() == Sort.NUMBER && !continues;
            boolean isFree = index == 0 || words.get(index - 1).parts();
            boolean leadsLetters =
                    index + 1 < words.size() && words.get(index + 1).sort() == Sort.SMALL;
            if (!isFree && !word.parts() && !continues && (!startsNumber || leadsLetters)) {
                out.append(connector);
            }
            inNumber = continues || startsNumber;
            out.append(
                    word.sort() == Sort.CONNECTOR
                            ? String.valueOf(connector).repeat(word.text().length())
                            : Texts.lowerCase(word.text()));
        }
        return out.toString();
    }

    private static List<Word> words(String text) {
        int[] characters = text.codePoints().toArray();
        List<Word> words = new ArrayList<>();
        for (int start = 0; start < characters.length; ) {
            Sort sort = sortOf(characters[start]);
            int end = runOf(sort, characters, start);
            if (sort == Sort.CAPITALIZED && end < characters.length && sortOf(characters[end]) == Sort.SMALL) {
                // The last of several capitals starts the next word.
                end = end > start + 1 ? end - 1 : runOf(Sort.SMALL, characters, end);
            }
            words.add(new Word(sort, new String(characters, start, end - start)));
            start = end;
        }
        return words;
    }

    private static int runOf(Sort sort, int[] characters, int start) {
        int end = start + 1;
        while (end < characters.length
                && (sortOf(characters[end]) == sort
                        || (sort == Sort.PUNCTUATION && (characters[end] == '-' || characters[end] == '_')))) {
            end++;
        }
        return end;
    }

    private static Sort sortOf(int c) {
        if (c == '-' || c == '_' || WordFunctions.isSpace(c)) {
            return Sort.CONNECTOR;
        } else if (Character.isLetter(c) && !Character.isIdeographic(c)) {
            return Character.isUpperCase(c) ? Sort.CAPITALIZED : Sort.SMALL;
        }
        return Character.isDigit(c)
                ? Sort.NUMBER
                : "!\"#%&'()*,./:;?@[\\]{}".indexOf(c) >= 0 ? Sort.PUNCTUATION : Sort.OTHER;
    }
}
