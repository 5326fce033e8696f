package dev.kubesim.engine.program.sql;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;

/** The errors that the dialects share: in PostgreSQL's words, in MySQL's, and in MariaDB's where they differ from those. */
enum Problem {
    NO_TABLE("relation \"{2}\" does not exist", "1146 (42S02) Table '{1}.{2}' doesn't exist"),
    NO_TABLE_TO_DROP("table \"{2}\" does not exist", "1051 (42S02) Unknown table '{1}.{2}'"),
    TABLE_EXISTS("relation \"{1}\" already exists", "1050 (42S01) Table '{1}' already exists"),
    NO_DATABASE("database \"{1}\" does not exist", "1049 (42000) Unknown database '{1}'"),
    NO_DATABASE_TO_DROP(
            "database \"{1}\" does not exist", "1008 (HY000) Can't drop database '{1}'; database doesn't exist"),
    DATABASE_EXISTS("database \"{1}\" already exists", "1007 (HY000) Can't create database '{1}'; database exists"),
    NO_TARGET_COLUMN(
            "column \"{1}\" of relation \"{2}\" does not exist",
            "1054 (42S22) Unknown column '{1}' in 'field list'", "1054 (42S22) Unknown column '{1}' in '{3}'"),
    AMBIGUOUS("column reference \"{1}\" is ambiguous", "1052 (23000) Column '{1}' in field list is ambiguous"),
    NO_COLUMN_TO_CHANGE(
            "column \"{1}\" of relation \"{2}\" does not exist", "1054 (42S22) Unknown column '{1}' in '{2}'"),
    NO_COLUMN_TO_RENAME("column \"{1}\" does not exist", "1054 (42S22) Unknown column '{1}' in '{2}'"),
    NO_COLUMN_TO_DROP(
            "column \"{1}\" of relation \"{2}\" does not exist",
            "1091 (42000) Can't DROP '{1}'; check that column/key exists",
            "1091 (42000) Can't DROP COLUMN `{1}`; check that it exists"),
    NO_KEY_TO_DROP(
            "constraint \"{1}\" of relation \"{2}\" does not exist",
            "1091 (42000) Can't DROP '{1}'; check that column/key exists",
            "1091 (42000) Can't DROP INDEX `{1}`; check that it exists"),
    SUBQUERY_ROWS(
            "more than one row returned by a subquery used as an expression",
            "1242 (21000) Subquery returns more than 1 row"),
    SUBQUERY_COLUMNS("subquery {1}", "1241 (21000) Operand should contain 1 column(s)"),
    NO_KEY_COLUMN("column \"{1}\"{2} does not exist", "1072 (42000) Key column '{1}' doesn't exist in table"),
    COLUMN_TWICE("column \"{1}\" specified more than once", "1060 (42S21) Duplicate column name '{1}'"),
    TARGET_TWICE("column \"{1}\" specified more than once", "1110 (42000) Column '{1}' specified twice"),
    COLUMN_EXISTS("column \"{1}\" of relation \"{2}\" already exists", "1060 (42S21) Duplicate column name '{1}'"),
    INDEX_EXISTS("relation \"{1}\" already exists", "1061 (42000) Duplicate key name '{1}'"),
    SECOND_PRIMARY_KEY(
            "multiple primary keys for table \"{1}\" are not allowed", "1068 (42000) Multiple primary key defined"),
    DUPLICATE(
            "duplicate key value violates unique constraint \"{2}\"\nDETAIL:  Key ({3})=({4}) already exists.",
            "1062 (23000) Duplicate entry '{5}' for key '{1}.{2}'", "1062 (23000) Duplicate entry '{5}' for key '{2}'"),
    NULL_VALUE(
            "null value in column \"{1}\" of relation \"{2}\" violates not-null constraint\nDETAIL:  Failing row contains ({3}).",
            "1048 (23000) Column '{1}' cannot be null"),
    VALUE_COUNT("{1}", "1136 (21S01) Column count doesn't match value count at row {2}"),
    NO_FUNCTION(
            "function {2}({3}) does not exist\nHINT:  No function matches the given name and argument types. You might need to add explicit type casts.",
            "1305 (42000) FUNCTION {1}.{2} does not exist"),
    MISPLACED_AGGREGATE("aggregate functions are not allowed in {1}", "1111 (HY000) Invalid use of group function"),
    STAR_WITHOUT_TABLE("SELECT * with no tables specified is not valid", "1096 (HY000) No tables used"),
    NO_POSITION(
            "ORDER BY position {1} is not in select list",
            "1054 (42S22) Unknown column '{1}' in 'order clause'", "1054 (42S22) Unknown column '{1}' in 'ORDER BY'"),
    NO_SETTING("unrecognized configuration parameter \"{1}\"", "1193 (HY000) Unknown system variable '{1}'"),
    ACCOUNT_EXISTS("role \"{1}\" already exists", "1396 (HY000) Operation CREATE USER failed for '{1}'@'{2}'"),
    NO_ACCOUNT("role \"{1}\" does not exist", "1396 (HY000) Operation {3} USER failed for '{1}'@'{2}'"),
    NO_GRANTEE(
            "role \"{1}\" does not exist",
            "1410 (42000) You are not allowed to create a user with GRANT",
            "1133 (28000) Can't find any matching row in the user table"),
    TABLE_DENIED(
            "permission denied for table {2}",
            "1142 (42000) {3} command denied to user '{4}'@'{5}' for table '{2}'",
            "1142 (42000) {3} command denied to user '{4}'@'{5}' for table `{1}`.`{2}`"),
    CANNOT_WRITE("could not write to file \"{1}\": {2}", "1030 (HY000) Got error '{2}' from storage engine"),
    CANNOT_READ("could not open file \"{1}\": {2}", "1030 (HY000) Got error '{2}' from storage engine");

    private static final int CODE_LENGTH = "1146 (42S02)".length();

    private final String postgres;
    private final String mysql;
    private final String mariadb;

    Problem(String postgres, String mysql) {
        this(postgres, mysql, mysql);
    }

    Problem(String postgres, String mysql, String mariadb) {
        this.postgres = postgres;
        this.mysql = mysql;
        this.mariadb = mariadb;
    }

    SqlError in(Dialect dialect, Object... values) {
        if (dialect.isPostgres()) {
            List<String> lines = Splitter.on('\n')
                    .splitToStream(postgres)
                    .map(line -> fill(line, values))
                    .toList();
            return new SqlError(new Complaint("ERROR", lines.get(0), lines.subList(1, lines.size()), -1));
        }
        String text = dialect == Dialect.MYSQL ? mysql : mariadb;
        return SqlError.mysql(text.substring(0, CODE_LENGTH), fill(text.substring(CODE_LENGTH + 1), values));
    }

    private static String fill(String template, Object... values) {
        return String.format(Locale.ROOT, template.replaceAll("\\{(\\d)}", "%$1\\$s"), values);
    }
}
