package dev.kubesim.engine.program.sql;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Collects rows, and refuses one that a unique key already has. */
final class UniqueRows {
    private record Index(Table.Key key, List<Integer> columns, Set<List<Optional<String>>> seen) {}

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
                        new LinkedHashSet<>()))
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
            if (!values.contains(Optional.empty()) && index.seen().contains(values)) {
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
        indexes.forEach(index -> index.seen().add(identityOf(row, index)));
        rows.add(row);
        return Optional.empty();
    }

    private List<Optional<String>> identityOf(Row row, Index index) {
        return index.columns().stream()
                .map(row::cell)
                .map(execution.values()::identity)
                .toList();
    }
}
