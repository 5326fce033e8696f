package dev.kubesim.engine.shell.utility.files;

import dev.kubesim.engine.shell.process.Context;
import dev.kubesim.engine.shell.text.Glob;
import dev.kubesim.engine.shell.text.Options;
import dev.kubesim.engine.shell.utility.Utility;
import java.util.List;
import java.util.Set;

/** The rules for members' names that packing and unpacking share. */
final class TarNames {
    /** Further ones are said again. */
    private static final int MAX_REMEMBERED_PREFIXES = 20;

    private TarNames() {}

    /**
     * Without what would lead out of the folder: all up to the last "..", and slashes at the start.
     *
     * @param announced the prefixes that it has already said it removes
     */
    static String contained(String name, Set<String> announced, Context context) {
        int lastStepUp = ("/" + name + "/").lastIndexOf("/../");
        int start = lastStepUp < 0 ? 0 : lastStepUp + 2;
        while (start < name.length() && name.charAt(start) == '/') {
            start++;
        }
        String prefix = name.substring(0, start);
        if (start > 0 && !announced.contains(prefix) && !(context.isApplet() && !announced.isEmpty())) {
            if (announced.size() < MAX_REMEMBERED_PREFIXES) {
                announced.add(prefix);
            }
            Utility.complain(
                    context,
                    (context.isApplet() ? "removing leading '" : "Removing leading `") + prefix
                            + "' from member names");
        }
        return start == name.length() ? "." : name.substring(start);
    }

    /** A pattern of {@code --exclude} may match any run of a name's components. */
    static boolean isExcluded(String name, Options options, Context context) {
        for (String pattern : options.values("exclude")) {
            context.charge(500 + 20L * name.length());
            for (String form : List.of(pattern, "*/" + pattern, pattern + "/*", "*/" + pattern + "/*")) {
                if (new Glob(form, context).matches(name)) {
                    return true;
                }
            }
        }
        return false;
    }
}
