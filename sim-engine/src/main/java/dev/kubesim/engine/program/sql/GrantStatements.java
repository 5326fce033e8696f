package dev.kubesim.engine.program.sql;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** GRANT and REVOKE, on the server, a database, the schema public, tables and their sequences. */
record GrantStatements(Tokens tokens, Execution execution) {
    private static final int MAX_GRANTS_AT_ONCE = 1000;

    Execution.Action read(boolean grants) {
        List<String> privileges = new ArrayList<>(tokens.list(this::privilege));
        if (!tokens.accept("on")) {
            throw tokens.peek().is("to")
                            || tokens.peek().is("from")
                            || tokens.peek().is("(")
                    ? tokens.notSimulated("membership in a role, or a privilege on a column,")
                    : tokens.unexpected();
        }
        Supplier<List<Catalog.Target>> targets = execution.isPostgres() ? postgresTargets() : mysqlTarget(grants);
        tokens.expect(grants ? "to" : "from");
        List<AccountName> names = tokens.list(() -> AccountName.read(tokens, execution));
        boolean createsAccounts = execution.dialect() == Dialect.MARIADB
                || (!execution.isPostgres() && execution.instance().release().major() < 8);
        if (!createsAccounts && tokens.peek().is("identified")) {
            throw tokens.mistake();
        }
        Optional<String> passwordHash = AccountStatements.readIdentified(tokens, execution);
        if (tokens.accept("with", "grant", "option")) {
            privileges.add(Privileges.GRANT_OPTION);
        }
        return () -> apply(grants, privileges, targets.get(), names, passwordHash);
    }

    private String privilege() {
        if (tokens.accept("all")) {
            tokens.accept("privileges");
            return Privileges.ALL;
        }
        List<String> words = new ArrayList<>();
        while (words.size() < 3
                && tokens.peek().kind() == Token.Kind.WORD
                && !tokens.peek().text().matches("on|to|from")) {
            if (!execution.isPostgres()
                    && !execution.dialect().isKeyword(tokens.peek().text())
                    && !tokens.peek().text().contains("_")
                    && tokens.peek(1).is("on")) {
                throw tokens.mistake();
            }
            words.add(tokens.nameOf(tokens.take()));
        }
        if (words.isEmpty()) {
            throw tokens.unexpected();
        }
        return Ascii.toLowerCase(String.join(" ", words));
    }

    private Supplier<List<Catalog.Target>> postgresTargets() {
        String database = execution.currentDatabase();
        String all = tokens.accept("all") ? tokens.acceptAny("tables sequences") : "";
        if (tokens.peek(-1).is("all")) {
            throw tokens.unexpected();
        } else if (all.isEmpty() ? tokens.accept("schema") : tokens.accept("in", "schema")) {
            String schema = tokens.name();
            Catalog.Scope scope = all.equals("tables") ? Catalog.Scope.TABLE : Catalog.Scope.SEQUENCE;
            return () -> {
                if (!schema.equals("public")) {
                    throw SqlError.postgres("schema \"" + schema + "\" does not exist");
                }
                return all.isEmpty()
                        ? List.of(new Catalog.Target(Catalog.Scope.SCHEMA, database, ""))
                        : execution.catalog().tablesOf(database).stream()
                                .map(table -> Catalog.Target.of(scope, table))
                                .toList();
            };
        } else if (tokens.accept("database")) {
            List<String> names = tokens.list(tokens::name);
            return () -> names.stream().map(this::existingDatabase).toList();
        } else if (tokens.peek().is("function")) {
            throw tokens.unexpected();
        }
        tokens.acceptAny("table sequence");
        List<TableName> names = tokens.list(() -> TableName.read(tokens));
        return () -> names.stream().map(this::relation).toList();
    }

    private Catalog.Target existingDatabase(String name) {
        if (!execution.catalog().databases.containsKey(name)) {
            throw execution.error(Problem.NO_DATABASE, name);
        }
        return new Catalog.Target(Catalog.Scope.DATABASE, name, "");
    }

    private Catalog.Target relation(TableName name) {
        return name.find(execution)
                .map(table -> Catalog.Target.of(Catalog.Scope.TABLE, table))
                .or(() -> execution.catalog().tablesOf(name.database(execution)).stream()
                        .filter(table -> execution.isPostgres()
                                && table.columns.stream()
                                        .anyMatch(column ->
                                                table.sequenceOf(column).equals(name.name())))
                        .map(table -> Catalog.Target.of(Catalog.Scope.SEQUENCE, table))
                        .findFirst())
                .orElseThrow(() -> execution.error(Problem.NO_TABLE, name.database(execution), name.name()));
    }

    private Supplier<List<Catalog.Target>> mysqlTarget(boolean grants) {
        tokens.accept("table");
        if (tokens.accept("*", ".", "*")) {
            return () -> List.of(Catalog.Target.SERVER);
        } else if (tokens.accept("*")) {
            return () -> List.of(new Catalog.Target(Catalog.Scope.DATABASE, execution.currentDatabase(), ""));
        } else if (tokens.peek(2).is("*")) {
            String database = tokens.name().replace("\\_", "_");
            tokens.expect(".", "*");
            if (database.contains("%")) {
                throw tokens.notSimulated("a wildcard in the name of a database");
            }
            return () -> List.of(new Catalog.Target(Catalog.Scope.DATABASE, database, ""));
        }
        TableName name = TableName.read(tokens);
        return () -> List.of(
                grants
                        ? relation(name)
                        : new Catalog.Target(Catalog.Scope.TABLE, name.database(execution), name.name()));
    }

    private Outcome apply(
            boolean grants,
            List<String> privileges,
            List<Catalog.Target> targets,
            List<AccountName> names,
            Optional<String> passwordHash) {
        if ((long) privileges.size() * targets.size() * names.size() > MAX_GRANTS_AT_ONCE) {
            throw execution.notSimulated("a statement of more than " + MAX_GRANTS_AT_ONCE + " grants");
        }
        targets.forEach(execution.privileges()::requireToGrant);
        Set<Catalog.Grant> wanted = new LinkedHashSet<>();
        for (AccountName name : names) {
            if (name.find(execution).isEmpty()
                    && passwordHash.isEmpty()
                    && !name.id().equals(Privileges.EVERYONE)) {
                throw grants || execution.isPostgres()
                        ? execution.error(Problem.NO_GRANTEE, name.name())
                        : Privileges.noSuchGrant(name);
            }
            targets.forEach(target -> privileges.stream()
                    .flatMap(privilege -> expand(privilege, target))
                    .forEach(privilege -> wanted.add(new Catalog.Grant(name.id(), target, privilege))));
        }
        List<Catalog.Grant> withdrawals = grants || !execution.isPostgres() ? List.of() : withdrawals(wanted);
        execution.charge(100L * (wanted.size() + execution.catalog().grants.size()));
        if (grants || !withdrawals.isEmpty()) {
            execution.folder().requireRoomInCatalog();
        }
        Catalog catalog = execution.folder().catalogToChange();
        passwordHash.ifPresent(hash -> {
            AccountName name = names.get(names.size() - 1);
            catalog.accounts.removeIf(account -> account.id().equals(name.id()));
            catalog.accounts.add(new Catalog.Account(name.name(), name.host(), hash, new TreeSet<>()));
        });
        catalog.grants.removeIf(grant -> wanted.contains(grant) || withdrawals.contains(grant));
        catalog.grants.addAll(withdrawals);
        if (grants) {
            catalog.grants.addAll(wanted);
        }
        return execution.done(grants ? "GRANT" : "REVOKE");
    }

    /** What everyone has without a grant can only be taken away by noting so. */
    private List<Catalog.Grant> withdrawals(Set<Catalog.Grant> revoked) {
        List<Catalog.Grant> withdrawals = new ArrayList<>();
        for (Catalog.Grant grant : Sets.filter(revoked, each -> each.account().equals(Privileges.EVERYONE))) {
            Catalog.Scope scope = grant.target().scope();
            if (scope == Catalog.Scope.SCHEMA
                    && (grant.privilege().equals("usage")
                            || execution.instance().release().major() < 15)) {
                throw execution.notSimulated("taking the schema public from PUBLIC");
            } else if (scope == Catalog.Scope.DATABASE && grant.privilege().matches("connect|temporary")) {
                execution.charge(30L * execution.catalog().grants.size());
                withdrawals.add(
                        new Catalog.Grant(grant.account(), grant.target(), Privileges.WITHDRAWN + grant.privilege()));
            }
        }
        return withdrawals;
    }

    private Stream<String> expand(String privilege, Catalog.Target target) {
        List<String> possible = Privileges.possibleOn(target.scope(), execution.dialect());
        if (execution.isPostgres() && !privilege.matches("all|grant option|temp") && !possible.contains(privilege)) {
            boolean isReal = Stream.of(Catalog.Scope.values())
                    .anyMatch(scope ->
                            Privileges.possibleOn(scope, Dialect.POSTGRES).contains(privilege));
            throw SqlError.postgres(
                    isReal
                            ? "invalid privilege type " + Ascii.toUpperCase(privilege) + " for "
                                    + Ascii.toLowerCase(target.scope().name())
                            : "unrecognized privilege type \"" + privilege + "\"");
        }
        return privilege.equals(Privileges.ALL)
                ? possible.stream()
                : Stream.of(privilege.equals("temp") ? "temporary" : privilege);
    }
}
