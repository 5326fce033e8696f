package dev.kubesim.service.readline;

/** Ctrl-R. It moves through the history as it finds, so what ends it acts on the line that was found. */
final class HistorySearch {
    private static final int MAX_QUERY = 200;

    private final History history;
    private final Clipboard clipboard;
    private final Canvas canvas;
    private final int firstIndex;
    private final int firstPoint;
    private String query = "";
    private boolean isBackward;
    private boolean hasFailed;

    enum Outcome {
        GOES_ON,
        ENDED,
        /** The key is not the search's, and is still to be acted on. */
        ENDED_BY_COMMAND
    }

    HistorySearch(History history, Clipboard clipboard, Canvas canvas, boolean isBackward) {
        this.history = history;
        this.clipboard = clipboard;
        this.canvas = canvas;
        this.isBackward = isBackward;
        firstIndex = history.index();
        firstPoint = history.line().point();
    }

    String prompt() {
        return "(" + (hasFailed ? "failed " : "") + (isBackward ? "reverse-" : "") + "i-search)`"
                + LineDisplay.printable(query.replace('\n', ' ')) + "': ";
    }

    Outcome press(String key) {
        String text = Keys.textOf(key);
        if (key.equals(Keys.control('R')) || key.equals(Keys.control('S'))) {
            searchAgain(key.equals(Keys.control('R')));
        } else if (key.equals(Keys.control('G'))) {
            history.moveTo(firstIndex);
            history.line().moveTo(firstPoint);
            return Outcome.ENDED;
        } else if (Keys.isBackspace(key)) {
            search(query.isEmpty() ? "" : query.substring(0, query.offsetByCodePoints(query.length(), -1)), 0);
        } else if (key.equals(Keys.control('W')) || key.equals(Keys.control('Y'))) {
            takeFromLine(key.equals(Keys.control('Y')));
        } else if (text.isEmpty()) {
            clipboard.lastSearch = query;
            return key.equals("\n") || key.equals("\033") ? Outcome.ENDED : Outcome.ENDED_BY_COMMAND;
        } else if (query.length() + text.length() <= MAX_QUERY) {
            search(query + text, 0);
        } else {
            canvas.ringBell();
        }
        return Outcome.GOES_ON;
    }

    /** Adds the word that follows the match to the query, or all that follows. */
    private void takeFromLine(boolean toEnd) {
        LineBuffer line = history.line();
        int start = Math.min(line.length(), line.point() + query.length());
        int end = toEnd ? line.length() : line.forwardOver(start, LineBuffer::isOfWord);
        if (!hasFailed && query.length() + end - start <= MAX_QUERY) {
            search(query + line.text(start, end), 0);
        }
    }

    private void searchAgain(boolean backward) {
        boolean turns = backward != isBackward;
        isBackward = backward;
        if (query.isEmpty()) {
            search(clipboard.lastSearch, 0);
        } else {
            search(query, turns ? 0 : 1);
        }
    }

    /** @param skipped how far past the point it starts */
    private void search(String wanted, int skipped) {
        query = wanted;
        hasFailed = wanted.isEmpty() || !find(skipped);
        if (hasFailed) {
            canvas.ringBell();
        }
    }

    private boolean find(int skipped) {
        int step = isBackward ? -1 : 1;
        String shown = history.line().text();
        int entry = history.index();
        int found = indexIn(shown, history.line().point() + step * skipped);
        while (found < 0) {
            entry += step;
            if (entry < 0 || entry > history.lastIndex()) {
                return false;
            }
            String text = history.text(entry);
            boolean isRepeat = history.index() != firstIndex && text.equals(shown);
            found = isRepeat ? -1 : indexIn(text, isBackward ? text.length() : 0);
        }
        history.moveTo(entry);
        history.line().moveTo(found);
        return true;
    }

    private int indexIn(String text, int from) {
        return isBackward ? text.lastIndexOf(query, from) : text.indexOf(query, from);
    }
}
