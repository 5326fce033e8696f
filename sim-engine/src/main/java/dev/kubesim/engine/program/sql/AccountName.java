package dev.kubesim.engine.program.sql;

import com.google.common.base.Ascii;
import java.util.Optional;

/** A role, or MySQL's 'user'@'host'. */
record AccountName(String name, String host) {
    static AccountName read(Tokens tokens, Execution execution) {
        if (tokens.accept("current_user")) {
            tokens.accept("(", ")");
            return current(execution);
        } else if (execution.isPostgres()) {
            return new AccountName(tokens.name(), "");
        }
        String name = part(tokens);
        String host = tokens.accept("@") ? Ascii.toLowerCase(part(tokens)) : "";
        return new AccountName(name, host.isEmpty() ? "%" : host);
    }

    static AccountName current(Execution execution) {
        return new AccountName(execution.session().user, execution.session().accountHost);
    }

    String id() {
        return Catalog.Account.idOf(name, host);
    }

    Optional<Catalog.Account> find(Execution execution) {
        execution.charge(30L * execution.catalog().accounts.size());
        return execution.catalog().account(name, host);
    }

    private static String part(Tokens tokens) {
        if (tokens.peek().is("%")) {
            throw tokens.mistake();
        }
        return tokens.peek().kind() == Token.Kind.STRING ? tokens.nameOf(tokens.take()) : tokens.name();
    }
}
