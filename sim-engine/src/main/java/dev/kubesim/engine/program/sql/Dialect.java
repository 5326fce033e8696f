package dev.kubesim.engine.program.sql;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import dev.kubesim.engine.program.database.Vocabulary;
import java.util.function.Supplier;

/** Whose SQL it is, with the real server's vocabulary. */
public enum Dialect {
    POSTGRES("PostgreSQL"),
    MYSQL("MySQL"),
    MARIADB("MariaDB");

    private record Words(ImmutableSet<String> keywords, ImmutableSet<String> reserved, ImmutableSet<String> functions) {
        static Words of(String family) {
            return new Words(
                    Vocabulary.words(Dialect.class, family + "-keywords.txt"),
                    Vocabulary.words(Dialect.class, family + "-reserved.txt"),
                    Vocabulary.words(Dialect.class, family + "-functions.txt"));
        }
    }

    private static final Supplier<Words> OF_POSTGRES = Suppliers.memoize(() -> Words.of("postgres"));
    private static final Supplier<Words> OF_MYSQL = Suppliers.memoize(() -> Words.of("mysql"));

    private final String product;

    Dialect(String product) {
        this.product = product;
    }

    public String product() {
        return product;
    }

    public boolean isPostgres() {
        return this == POSTGRES;
    }

    boolean isKeyword(String word) {
        return words().keywords().contains(word);
    }

    /** MariaDB lets the words of MySQL's newer features be names. */
    boolean isReserved(String word) {
        return words().reserved().contains(word)
                && !(this == MARIADB
                        && word.matches(
                                "rank|groups|system|function|empty|lead|lag|of|row|stored|virtual|generated|get|cube|database|schema|option"));
    }

    boolean hasFunction(String name) {
        return words().functions().contains(name) || name.startsWith(isPostgres() ? "pg_" : "st_");
    }

    private Words words() {
        return (isPostgres() ? OF_POSTGRES : OF_MYSQL).get();
    }
}
