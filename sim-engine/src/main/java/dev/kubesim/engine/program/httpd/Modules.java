package dev.kubesim.engine.program.httpd;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableListMultimap;
import dev.kubesim.engine.program.web.WordTable;
import java.util.List;
import java.util.Set;

/** Which module each directive comes from. */
final class Modules {
    static final List<String> USUAL =
            List.of("mpm_event", "unixd", "authz_core", "log_config", "mime", "dir", "autoindex");

    private static final List<List<String>> TABLE = WordTable.read(Modules.class, "modules.txt");
    private static final ImmutableListMultimap<String, String> BY_DIRECTIVE = TABLE.stream()
            .collect(ImmutableListMultimap.flatteningToImmutableListMultimap(
                    (List<String> entry) -> entry.get(0),
                    entry -> entry.stream().skip(1).map(Ascii::toLowerCase)))
            .inverse();

    private Modules() {}

    static boolean exists(String module) {
        return TABLE.stream().anyMatch(entry -> entry.get(0).equals(module));
    }

    static boolean provide(Set<String> loaded, String directive) {
        return BY_DIRECTIVE.get(directive).stream()
                .anyMatch(module -> module.equals("core") || loaded.contains(module));
    }

    /** "dir" for "dir_module", "mod_dir.c" and "mod_dir.so". */
    static String nameOf(String word) {
        String name = word.replaceFirst("^mod_", "").replaceFirst("(_module|\\.c|\\.so)$", "");
        return List.of("event", "worker", "prefork").contains(name) ? "mpm_" + name : name;
    }
}
