package dev.kubesim.service.readline;

import static dev.kubesim.service.readline.Keys.alt;
import static dev.kubesim.service.readline.Keys.control;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.Locale;

/** What keys do at a prompt, under Readline's names, with its Emacs bindings and the sequences of common terminals. */
enum Command {
    ACCEPT_LINE("\r", "\n"),
    BEGINNING_OF_LINE(control('A'), "\033[H", "\033OH", "\033[1~", "\033[7~"),
    END_OF_LINE(control('E'), "\033[F", "\033OF", "\033[4~", "\033[8~"),
    BACKWARD_CHAR(control('B'), "\033[D", "\033OD"),
    FORWARD_CHAR(control('F'), "\033[C", "\033OC"),
    BACKWARD_WORD(alt("b"), "\033[1;5D", "\033[1;3D", "\033[5D"),
    FORWARD_WORD(alt("f"), "\033[1;5C", "\033[1;3C", "\033[5C"),
    BACKWARD_DELETE_CHAR("\177", "\b"),
    DELETE_CHAR(control('D'), "\033[3~"),
    DELETE_HORIZONTAL_SPACE(alt("\\")),
    KILL_LINE(control('K')),
    UNIX_LINE_DISCARD(control('U'), control('X') + "\177"),
    UNIX_WORD_RUBOUT(control('W')),
    KILL_WORD(alt("d"), "\033[3;5~"),
    BACKWARD_KILL_WORD(alt("\177"), alt("\b")),
    YANK(control('Y')),
    YANK_POP(alt("y")),
    YANK_LAST_ARG(alt("."), alt("_")),
    TRANSPOSE_CHARS(control('T')),
    TRANSPOSE_WORDS(alt("t")),
    UPCASE_WORD(alt("u")),
    DOWNCASE_WORD(alt("l")),
    CAPITALIZE_WORD(alt("c")),
    UNDO(control('_'), control('X') + control('U')),
    REVERT_LINE(alt("r")),
    INSERT_COMMENT(alt("#")),
    PREVIOUS_HISTORY(control('P'), "\033[A", "\033OA"),
    NEXT_HISTORY(control('N'), "\033[B", "\033OB"),
    BEGINNING_OF_HISTORY(alt("<")),
    END_OF_HISTORY(alt(">")),
    REVERSE_SEARCH_HISTORY(control('R')),
    FORWARD_SEARCH_HISTORY(control('S')),
    CLEAR_SCREEN(control('L')),
    COMPLETE("\t"),
    POSSIBLE_COMPLETIONS(alt("?"), alt("=")),
    DIGIT_ARGUMENT(alt("0"), alt("1"), alt("2"), alt("3"), alt("4"), alt("5"), alt("6"), alt("7"), alt("8"), alt("9")),
    SELF_INSERT,
    UNBOUND;

    private static final ImmutableMap<String, Command> BY_KEY = byKey();

    private final ImmutableList<String> keys;

    Command(String... keys) {
        this.keys = ImmutableList.copyOf(keys);
    }

    static Command of(String key) {
        if (!Keys.textOf(key).isEmpty()) {
            return SELF_INSERT;
        }
        return BY_KEY.getOrDefault(key.length() == 2 ? key.toLowerCase(Locale.ROOT) : key, UNBOUND);
    }

    boolean kills() {
        return switch (this) {
            case KILL_LINE, UNIX_LINE_DISCARD, UNIX_WORD_RUBOUT, KILL_WORD, BACKWARD_KILL_WORD -> true;
            default -> false;
        };
    }

    private static ImmutableMap<String, Command> byKey() {
        ImmutableMap.Builder<String, Command> byKey = ImmutableMap.builder();
        for (Command command : values()) {
            command.keys.forEach(key -> byKey.put(key, command));
        }
        return byKey.buildOrThrow();
    }
}
