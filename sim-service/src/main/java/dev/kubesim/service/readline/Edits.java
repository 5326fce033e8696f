package dev.kubesim.service.readline;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The commands that move through a line or the history, or change the text. Each is false if it has nothing to act on. */
final class Edits {
    /** A count stops repeating on a line this long, where each time is slow, or adds much. */
    private static final int MAX_REPEATED_LENGTH = 64 << 10;

    private final History history;
    private final Clipboard clipboard;
    private Command last = Command.UNBOUND;

    /** Where the last yank put its text, which the next may replace. */
    private int yankStart;

    private int yankedEntry;
    private int yankedWord;

    Edits(History history, Clipboard clipboard) {
        this.history = history;
        this.clipboard = clipboard;
    }

    /** @param argument what Alt and digits gave, or -1 */
    boolean apply(Command command, String key, int argument) {
        boolean hasActed = true;
        int count = argument < 0 || command == Command.YANK_LAST_ARG || Keys.isPaste(key) ? 1 : argument;
        for (int done = 0;
                done < count && hasActed && (done == 0 || history.line().length() < MAX_REPEATED_LENGTH);
                done++) {
            hasActed = applyOnce(command, key, argument);
            boolean goesOn = hasActed || command == Command.YANK_LAST_ARG || (command.kills() && last.kills());
            last = goesOn ? command : Command.UNBOUND;
        }
        return hasActed;
    }

    /** Something else has come between, so the next kill or yank stands alone. */
    void interrupt() {
        last = Command.UNBOUND;
    }

    private boolean applyOnce(Command command, String key, int argument) {
        LineBuffer line = history.line();
        int point = line.point();
        return switch (command) {
            case SELF_INSERT -> insert(Keys.textOf(key));
            case BEGINNING_OF_LINE -> moveTo(0) || point == 0;
            case END_OF_LINE -> moveTo(line.length()) || point == line.length();
            case BACKWARD_CHAR -> moveTo(line.characterBefore(point));
            case FORWARD_CHAR -> moveTo(line.characterAfter(point));
            case BACKWARD_WORD -> moveTo(line.wordBefore(point));
            case FORWARD_WORD -> moveTo(line.wordAfter(point));
            case BACKWARD_DELETE_CHAR -> delete(line.characterBefore(point), point);
            case DELETE_CHAR -> delete(point, line.characterAfter(point));
            case DELETE_HORIZONTAL_SPACE ->
                delete(line.backOver(point, LineBuffer::isBlank), line.forwardOver(point, LineBuffer::isBlank));
            case KILL_LINE -> killTo(line.length());
            case UNIX_LINE_DISCARD -> killTo(0);
            case UNIX_WORD_RUBOUT -> killTo(line.wholeWordBefore(point));
            case KILL_WORD -> killTo(line.wordAfter(point));
            case BACKWARD_KILL_WORD -> killTo(line.wordBefore(point));
            case YANK -> yank(clipboard.latest(), false);
            case YANK_POP -> yankEarlier();
            case YANK_LAST_ARG -> yankWord(argument);
            case TRANSPOSE_CHARS -> transposeCharacters();
            case TRANSPOSE_WORDS -> transposeWords();
            case UPCASE_WORD -> changeWord(word -> word.toUpperCase(Locale.ROOT));
            case DOWNCASE_WORD -> changeWord(word -> word.toLowerCase(Locale.ROOT));
            case CAPITALIZE_WORD -> changeWord(Edits::capitalized);
            case UNDO -> line.undo();
            case REVERT_LINE -> revert();
            case PREVIOUS_HISTORY -> history.moveTo(history.index() - 1);
            case NEXT_HISTORY -> history.moveTo(history.index() + 1);
            case BEGINNING_OF_HISTORY -> history.moveTo(0);
            case END_OF_HISTORY -> history.moveTo(history.lastIndex());
            default -> false;
        };
    }

    private boolean insert(String text) {
        history.line().insert(text);
        return true;
    }

    private boolean moveTo(int index) {
        boolean moves = index != history.line().point();
        history.line().moveTo(index);
        return moves;
    }

    private boolean delete(int start, int end) {
        return !history.line().replace(start, end, "").isEmpty();
    }

    private boolean killTo(int index) {
        int point = history.line().point();
        String killed = history.line().replace(Math.min(point, index), Math.max(point, index), "");
        if (killed.isEmpty()) {
            return false;
        } else if (last.kills()) {
            clipboard.join(index < point ? killed : "", index < point ? "" : killed);
        } else {
            clipboard.add(killed);
        }
        return true;
    }

    private boolean yank(String text, boolean replacesLast) {
        LineBuffer line = history.line();
        yankStart = replacesLast ? yankStart : line.point();
        line.replace(yankStart, line.point(), text);
        return !text.isEmpty();
    }

    private boolean yankEarlier() {
        if (last != Command.YANK && last != Command.YANK_POP) {
            return false;
        }
        clipboard.rotate();
        return yank(clipboard.latest(), true);
    }

    /** Each time it is repeated, it takes its word from one line further back. */
    private boolean yankWord(int argument) {
        boolean isRepeat = last == Command.YANK_LAST_ARG;
        yankedEntry = Math.max(-1, (isRepeat ? yankedEntry : history.index()) - 1);
        yankedWord = isRepeat ? yankedWord : argument;
        List<String> words = history.wordsOf(yankedEntry);
        int index = yankedWord < 0 ? words.size() - 1 : yankedWord;
        return yank(index >= 0 && index < words.size() ? words.get(index) : "", isRepeat);
    }

    private boolean transposeCharacters() {
        LineBuffer line = history.line();
        int middle = line.point() == line.length() ? line.characterBefore(line.point()) : line.point();
        return swap(line.characterBefore(middle), middle, middle, line.characterAfter(middle), middle);
    }

    private boolean transposeWords() {
        LineBuffer line = history.line();
        int end = line.wordAfter(line.point());
        int second = line.wordBefore(end);
        int first = line.wordBefore(second);
        return swap(first, line.wordAfter(first), second, end, end);
    }

    private boolean swap(int first, int firstEnd, int second, int secondEnd, int undonePoint) {
        if (first == second || second < firstEnd) {
            return false;
        }
        LineBuffer line = history.line();
        line.replace(
                first,
                secondEnd,
                line.text(second, secondEnd) + line.text(firstEnd, second) + line.text(first, firstEnd),
                undonePoint);
        return true;
    }

    private boolean changeWord(UnaryOperator<String> change) {
        LineBuffer line = history.line();
        int start = line.forwardOver(line.point(), codePoint -> !LineBuffer.isOfWord(codePoint));
        int end = line.wordAfter(start);
        line.moveTo(end);
        return start < end
                && !line.replace(start, end, change.apply(line.text(start, end)))
                        .isEmpty();
    }

    private static String capitalized(String word) {
        int second = word.offsetByCodePoints(0, 1);
        return word.substring(0, second).toUpperCase(Locale.ROOT)
                + word.substring(second).toLowerCase(Locale.ROOT);
    }

    private boolean revert() {
        int undone = 0;
        while (history.line().undo()) {
            undone++;
        }
        return undone > 0;
    }
}
