package dev.kubesim.service.readline;

import com.google.common.base.CharMatcher;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edits one line behind a prompt that is on the screen already. Keys change the line, and {@link #draw} shows the result. */
public final class LineEditor {
    private static final int MAX_ARGUMENT = 1000;

    private final Canvas canvas;
    private final Clipboard clipboard;
    private final History history;
    private final Edits edits;
    private final String prompt;

    /** What stands before the line on its first row: the prompt's last line, as a rule. */
    private String lead;

    private LineDisplay display;
    private @Nullable HistorySearch search;
    private @Nullable CandidateList list;
    private int argument = -1;
    private boolean listsAtNextTab;
    private boolean isDrawn;

    public enum Outcome {
        GOES_ON,
        ACCEPTED,
        /** Ctrl-D on an empty line. */
        END_OF_INPUT,
        /** No key may follow before {@link #complete}. */
        WANTS_CANDIDATES
    }

    /** @param history oldest first */
    public LineEditor(Canvas canvas, Clipboard clipboard, String prompt, List<String> history) {
        this.canvas = canvas;
        this.clipboard = clipboard;
        this.prompt = prompt;
        this.history = new History(history);
        edits = new Edits(this.history, clipboard);
        lead = canvas.lastLine();
        display = new LineDisplay(lead, canvas.columns());
    }

    public String text() {
        return history.line().text();
    }

    public int point() {
        return history.line().point();
    }

    public int heldCharacters() {
        return history.heldCharacters();
    }

    /** Whether Escape is a key by itself just now, where otherwise it waits for the rest of one. */
    public boolean takesEscape() {
        return search != null;
    }

    public void set(String text, int point) {
        isDrawn = false;
        search = null;
        edits.interrupt();
        history.line().replace(0, history.line().length(), text);
        history.line().moveTo(point);
    }

    /** Lets go of the line, and of all that was done to earlier ones. */
    public void forget() {
        isDrawn = false;
        search = null;
        edits.interrupt();
        history.forgetChanges();
    }

    public Outcome press(String key) {
        isDrawn = false;
        if (list != null) {
            list.press(key);
            resumeAfterList();
            return Outcome.GOES_ON;
        } else if (search != null) {
            HistorySearch.Outcome outcome = search.press(key);
            search = outcome == HistorySearch.Outcome.GOES_ON ? search : null;
            if (outcome != HistorySearch.Outcome.ENDED_BY_COMMAND) {
                return Outcome.GOES_ON;
            }
        }
        Command command = Command.of(key);
        if (command == Command.DIGIT_ARGUMENT
                || (argument >= 0 && CharMatcher.inRange('0', '9').matchesAllOf(key))) {
            argument = Math.min(MAX_ARGUMENT, 10 * Math.max(0, argument) + key.charAt(key.length() - 1) - '0');
            return Outcome.GOES_ON;
        }
        int given = argument;
        argument = -1;
        listsAtNextTab = command == Command.POSSIBLE_COMPLETIONS || (listsAtNextTab && command == Command.COMPLETE);
        return run(command, key, given);
    }

    private Outcome run(Command command, String key, int given) {
        switch (command) {
            case ACCEPT_LINE -> {
                return Outcome.ACCEPTED;
            }
            case INSERT_COMMENT -> {
                history.line().replace(0, 0, "#");
                return Outcome.ACCEPTED;
            }
            case COMPLETE, POSSIBLE_COMPLETIONS -> {
                edits.interrupt();
                return Outcome.WANTS_CANDIDATES;
            }
            case REVERSE_SEARCH_HISTORY, FORWARD_SEARCH_HISTORY -> {
                edits.interrupt();
                search = new HistorySearch(history, clipboard, canvas, command == Command.REVERSE_SEARCH_HISTORY);
            }
            case CLEAR_SCREEN -> {
                canvas.print("\033[H\033[2J");
                promptAgain();
            }
            default -> {
                if (key.equals(Keys.control('D')) && history.line().length() == 0) {
                    return Outcome.END_OF_INPUT;
                } else if (!edits.apply(command, key, given)) {
                    canvas.ringBell();
                }
            }
        }
        return Outcome.GOES_ON;
    }

    /** @param words each could replace the word before the point */
    public void complete(List<String> words) {
        isDrawn = false;
        Candidates candidates = new Candidates(words);
        if (listsAtNextTab && !words.isEmpty()) {
            leave("");
            canvas.print("\r\n");
            list = new CandidateList(candidates, canvas);
            resumeAfterList();
            return;
        }
        listsAtNextTab = !candidates.completeIn(history.line()) && !words.isEmpty();
        if (words.size() != 1) {
            canvas.ringBell();
        }
    }

    /** Brings the screen up to date. */
    public void draw() {
        if (list == null && !isDrawn) {
            canvas.draw(shownBy(display));
            isDrawn = true;
        }
    }

    /** For a screen that has only what was kept. */
    public String drawing() {
        return list != null ? list.drawing() : shownBy(new LineDisplay(lead, canvas.columns()));
    }

    /** After the canvas has changed its width. */
    public void resize() {
        isDrawn = false;
        if (list == null) {
            if (!display.fitsOneRowOf(canvas.columns())) {
                canvas.draw(display.erase() + lead);
                display = new LineDisplay(lead, canvas.columns());
                return;
            }
            LineDisplay wider = new LineDisplay(lead, canvas.columns());
            shownBy(wider);
            display = wider;
        }
    }

    /**
     * Keeps the line, and stops where a newline leaves it behind.
     *
     * @param mark is printed at the cursor, as ^C is
     */
    public void leave(String mark) {
        if (list != null) {
            canvas.print(list.drawing() + mark);
            list = null;
            return;
        }
        String text = text();
        if (!mark.isEmpty()) {
            LineBuffer line = history.line();
            int covered = point();
            for (int cell = 0; cell < mark.length() && !text.startsWith("\n", covered); cell++) {
                covered = line.characterAfter(covered);
            }
            text = text.substring(0, point()) + mark + text.substring(covered);
        }
        search = null;
        argument = -1;
        canvas.draw(display.show(lead, text, text.length()) + display.toLastRow());
        canvas.keep(display.printed(text));
    }

    /** Lets something else print at the end of the line, and then goes on behind that. */
    public void makeWayFor(Runnable printing) {
        if (list == null) {
            canvas.draw(display.show(lead, text(), text().length()));
            canvas.keep(display.printed(text()));
        }
        printing.run();
        startAtCursor();
    }

    private String shownBy(LineDisplay shown) {
        String before = search != null ? search.prompt() : argument >= 0 ? "(arg: " + argument + ") " : lead;
        return shown.show(before, text(), point());
    }

    private void resumeAfterList() {
        if (list != null && list.isDone()) {
            list = null;
            promptAgain();
        }
    }

    private void promptAgain() {
        canvas.print(prompt.replace("\n", "\r\n"));
        startAtCursor();
    }

    private void startAtCursor() {
        isDrawn = false;
        lead = canvas.lastLine();
        display = new LineDisplay(lead, canvas.columns());
    }
}
