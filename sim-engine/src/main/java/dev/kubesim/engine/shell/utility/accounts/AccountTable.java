package dev.kubesim.engine.shell.utility.accounts;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.text.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code /etc/passwd} or {@code /etc/group}, while it is changed. Both start with a name, a password and a number. */
final class AccountTable {
    static final int NAME = 0;
    static final int ID = 2;
    /** Of a user. */
    static final int GROUP = 3;

    static final int HOME = 5;
    static final int SHELL = 6;
    /** Of a group. */
    private static final int MEMBERS = 3;

    private static final Splitter LIST = Splitter.on(',').omitEmptyStrings();

    private final Context context;
    private final String path;
    private final List<List<String>> rows = new ArrayList<>();

    private AccountTable(Context context, String path) {
        this.context = context;
        this.path = path;
        context.files()
                .linesOf(path)
                .forEach(line -> rows.add(Lists.newArrayList(Splitter.on(':').split(line))));
    }

    static AccountTable users(Context context) {
        return new AccountTable(context, "/etc/passwd");
    }

    static AccountTable groups(Context context) {
        return new AccountTable(context, "/etc/group");
    }

    String path() {
        return path;
    }

    /** The first whole row that has this value there. Changes to it are saved. */
    Optional<List<String>> find(int column, String value) {
        context.charge(30L * rows.size());
        int width = 1 + (path.endsWith("group") ? MEMBERS : SHELL);
        return rows.stream()
                .filter(row -> row.size() >= width && row.get(column).equals(value))
                .findFirst();
    }

    Optional<List<String>> byNameOrId(String key) {
        return find(NAME, key).or(() -> find(ID, key));
    }

    String firstFreeId(int from, int step) {
        return IntStream.iterate(from, id -> id + step)
                .mapToObj(Integer::toString)
                .filter(id -> find(ID, id).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    /** Shadow's choice: below 1000 downwards for the system, and otherwise one more than the highest in use. */
    String nextId(boolean isSystem) {
        int highest = rows.stream()
                .filter(row -> row.size() > ID)
                .map(row -> Ints.tryParse(row.get(ID)))
                .filter(id -> id != null && id < 60_000)
                .reduce(999, Math::max);
        return isSystem ? firstFreeId(999, -1) : Integer.toString(highest + 1);
    }

    void add(String... fields) {
        rows.add(Lists.newArrayList(fields));
    }

    void remove(String name) {
        rows.removeIf(row -> row.get(NAME).equals(name));
    }

    static void join(List<String> group, String user) {
        group.set(
                MEMBERS,
                Stream.concat(LIST.splitToStream(group.get(MEMBERS)), Stream.of(user))
                        .distinct()
                        .collect(Collectors.joining(",")));
    }

    void leaveAll(String user) {
        rows.stream()
                .filter(group -> group.size() > MEMBERS)
                .forEach(group -> group.set(
                        MEMBERS,
                        LIST.splitToStream(group.get(MEMBERS))
                                .filter(member -> !member.equals(user))
                                .collect(Collectors.joining(","))));
    }

    void save() {
        context.files()
                .write(
                        path,
                        Bytes.utf8(rows.stream()
                                .map(row -> String.join(":", row) + "\n")
                                .collect(Collectors.joining())));
    }
}
