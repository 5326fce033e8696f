package dev.kubesim.engine.shell.files;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;

/** The names in a machine's {@code /etc/passwd} and {@code /etc/group}. */
public final class Accounts {
    private static final int ID_FIELD = 2;

    private final List<List<String>> users;
    private final List<List<String>> groups;

    private Accounts(FileAccess files) {
        users = table(files, "/etc/passwd");
        groups = table(files, "/etc/group");
    }

    public static Accounts of(FileAccess files) {
        return new Accounts(files);
    }

    /** The number itself, if it has no name. */
    public String userName(int uid) {
        return lookUp(users, ID_FIELD, Integer.toString(uid), 0);
    }

    public String groupName(int gid) {
        return lookUp(groups, ID_FIELD, Integer.toString(gid), 0);
    }

    /** Takes a name or a number. */
    public Optional<Integer> uid(String user) {
        return Optional.ofNullable(com.google.common.primitives.Ints.tryParse(lookUp(users, 0, user, ID_FIELD)));
    }

    public Optional<Integer> gid(String group) {
        return Optional.ofNullable(com.google.common.primitives.Ints.tryParse(lookUp(groups, 0, group, ID_FIELD)));
    }

    private static String lookUp(List<List<String>> table, int keyField, String key, int valueField) {
        return table.stream()
                .filter(row -> row.get(keyField).equals(key))
                .map(row -> row.get(valueField))
                .findFirst()
                .orElse(key);
    }

    private static List<List<String>> table(FileAccess files, String path) {
        return files.find(path)
                .map(inode -> inode.content().text())
                .orElse("")
                .lines()
                .map(line -> Splitter.on(':').splitToList(line))
                .filter(row -> row.size() > ID_FIELD)
                .toList();
    }
}
