package dev.kubesim.engine.program.sql;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Collects rows, and refuses one that a unique key already has. */
final class UniqueRows {
    private record Index(Table.Key key, List<Integer> columns, Map<List<Optional<String>>, Row> seen) {}

    final List<Row> rows = new ArrayList<>();

    private final Execution execution;
    private final Table table;
    private final List<Index> indexes;

    UniqueRows(Execution execution, Table table) {
        this.execution = execution;
        this.table = table;
        this.indexes = table.keys.stream()
                .filter(key -> key.kind() != Table.KeyKind.INDEX)
                .sorted(Comparator.comparing(Table.Key::kind))
                .map(key -> new Index(
                        key,
                        key.columns().stream()
                                .map(name -> table.indexOf(name, execution))
                                .toList(),
                        new LinkedHashMap<>()))
                .toList();
    }

    void add(Row row) {
        tryToAdd(row).ifPresent(error -> {
            throw error;
        });
    }

    /** Gives the error, if it is a duplicate. */
    Optional<SqlError> tryToAdd(Row row) {
        for (Index index : indexes) {
            List<Optional<String>> values = identityOf(row, index);
            if (!values.contains(Optional.empty()) && index.seen().containsKey(values)) {
                List<String> shown = index.columns().stream()
                        .map(column -> row.cell(column).orElseThrow())
                        .toList();
                return Optional.of(execution.error(
                        Problem.DUPLICATE,
                        table.name,
                        index.key().name(),
                        String.join(", ", index.key().columns()),
                        String.join(", ", shown),
                        String.join("-", shown)));
            }
        }
        indexes.forEach(index -> index.seen().put(identityOf(row, index), row));
        rows.add(row);
        return Optional.empty();
    }

    /** The row that is in its way in one of those keys. */
    Optional<Row> rivalOf(Row row, Predicate<Table.Key> counts) {
        return indexes.stream()
                .filter(index ->
                        counts.test(index.key()) && !identityOf(row, index).contains(Optional.empty()))
                .flatMap(index -> Stream.ofNullable(index.seen().get(identityOf(row, index))))
                .findFirst();
    }

    /** MySQL's REPLACE, which deletes every rival but that in the last key, whose place the row takes. Returns how many there were. */
    int supplant(Row row) {
        int rivals = 0;
        for (Index index : indexes) {
            Optional<Row> rival = rivalOf(row, index.key()::equals);
            if (rival.isPresent()
                    && index.key().equals(indexes.get(indexes.size() - 1).key())) {
                replace(rival.get(), row);
                return rivals + 1;
            } else if (rival.isPresent()) {
                remove(rival.get());
                rivals++;
            }
        }
        add(row);
        return rivals;
    }

    /** Returns where it was. */
    private int remove(Row row) {
        execution.charge(100L * rows.size());
        int position = rows.indexOf(row);
        rows.remove(position);
        indexes.forEach(index -> index.seen().remove(identityOf(row, index)));
        return position;
    }

    /** PostgreSQL writes a changed row anew, after the others. */
    void replace(Row old, Row changed) {
        int position = remove(old);
        add(changed);
        if (!execution.isPostgres()) {
            rows.add(position, rows.remove(rows.size() - 1));
        }
    }

    private List<Optional<String>> identityOf(Row row, Index index) {
        return index.columns().stream()
                .map(row::cell)
                .map(execution.values()::identity)
                .toList();
    }
}
