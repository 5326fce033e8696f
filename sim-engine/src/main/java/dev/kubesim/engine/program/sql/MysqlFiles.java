package dev.kubesim.engine.program.sql;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import dev.kubesim.engine.kernel.Notices;
import dev.kubesim.engine.program.database.Vocabulary;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.text.Bytes;
import java.util.List;

/** The names that people look for in MySQL's data folder. The data is not in them, which each file says. */
public record MysqlFiles(FileAccess files, String folder, Dialect dialect) {
    private static final Bytes PLACEHOLDER =
            Bytes.utf8(Notices.PREFIX + "this file's format is not simulated, and the server does not read it\n");
    private static final CharMatcher PLAIN = CharMatcher.inRange('a', 'z')
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.inRange('0', '9'))
            .or(CharMatcher.is('_'));

    private static final String OF_MYSQL =
            "#ib_16384_0.dblwr #ib_16384_1.dblwr auto.cnf binlog.000001 binlog.000002 binlog.index"
                    + " ca-key.pem ca.pem client-cert.pem client-key.pem ib_buffer_pool mysql.ibd mysql_upgrade_history"
                    + " private_key.pem public_key.pem server-cert.pem server-key.pem undo_001 undo_002";
    private static final String OF_MARIADB =
            "aria_log.00000001 aria_log_control ddl_recovery.log ib_buffer_pool ib_logfile0"
                    + " mariadb_upgrade_info multi-master.info tc.log undo001 undo002 undo003";

    public void addThoseOfServer() {
        Vocabulary.of(isMariadb() ? OF_MARIADB : OF_MYSQL).forEach(name -> addFile(folder + "/" + name));
        if (!isMariadb()) {
            addFolder(folder + "/#innodb_redo");
            addFolder(folder + "/#innodb_temp");
        }
    }

    void addDatabase(String name) {
        addFolder(folderOf(name));
        if (isMariadb()) {
            addFile(folderOf(name) + "/db.opt");
        }
    }

    void addTable(Table table) {
        addDatabase(table.database);
        filesOf(table).forEach(this::addFile);
    }

    void removeTable(Table table) {
        filesOf(table).forEach(this::remove);
    }

    /** What someone else has put there keeps the folder. */
    void removeDatabase(String name) {
        remove(folderOf(name) + "/db.opt");
        if (files.isDirectory(folderOf(name)) && files.list(folderOf(name)).isEmpty()) {
            files.delete(folderOf(name));
        }
    }

    private List<String> filesOf(Table table) {
        String stem = folderOf(table.database) + "/" + encoded(table.name);
        return isMariadb() ? List.of(stem + ".frm", stem + ".ibd") : List.of(stem + ".ibd");
    }

    private String folderOf(String database) {
        return folder + "/" + encoded(database);
    }

    private static String encoded(String name) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < name.length(); index++) {
            char letter = name.charAt(index);
            text.append(
                    PLAIN.matches(letter)
                            ? String.valueOf(letter)
                            : "@" + Strings.padStart(Integer.toHexString(letter), 4, '0'));
        }
        return text.toString();
    }

    private void addFolder(String path) {
        if (!files.isDirectory(path)) {
            files.create(path, Inode.directory(isMariadb() ? 0700 : 0750));
        }
    }

    private void addFile(String path) {
        if (!files.exists(path)) {
            files.create(path, Inode.file(PLACEHOLDER, isMariadb() ? 0660 : 0640));
        }
    }

    private void remove(String path) {
        if (files.exists(path)) {
            files.delete(path);
        }
    }

    private boolean isMariadb() {
        return dialect == Dialect.MARIADB;
    }
}
