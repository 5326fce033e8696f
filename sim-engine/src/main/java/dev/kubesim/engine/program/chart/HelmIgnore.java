package dev.kubesim.engine.program.chart;

import dev.kubesim.engine.program.sprig.PathFunctions;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The rules of a .helmignore file. */
public final class HelmIgnore {
    private record Rule(FileGlob glob, boolean isNegated, boolean onlyFolders, boolean matchesWholePath) {
        /** A rule with "!" ignores all that it does not match, and brings nothing back. */
        boolean ignores(String path, boolean isFolder, Work work) {
            boolean matches = (isFolder || !onlyFolders)
                    && glob.matches(matchesWholePath ? path : PathFunctions.base(path), work);
            return matches != isNegated;
        }
    }

    private final List<Rule> rules;

    private HelmIgnore(List<Rule> rules) {
        this.rules = rules;
    }

    /** Hidden files in templates/ are always ignored. */
    public static HelmIgnore parse(String text) {
        return new HelmIgnore((text + "\ntemplates/.?*")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(HelmIgnore::rule)
                .toList());
    }

    private static Rule rule(String line) {
        if (line.contains("**")) {
            throw new BadInputException("double-star (**) syntax is not supported");
        }
        boolean isNegated = line.startsWith("!");
        boolean onlyFolders = line.endsWith("/");
        String pattern = line.substring(isNegated ? 1 : 0, line.length() - (onlyFolders ? 1 : 0));
        return new Rule(
                FileGlob.plain(pattern.substring(pattern.startsWith("/") ? 1 : 0)),
                isNegated,
                onlyFolders,
                pattern.contains("/"));
    }

    /** It does not look at the folders above. */
    public boolean ignores(String path, boolean isFolder, Work work) {
        work.charge(20L * rules.size());
        return rules.stream().anyMatch(rule -> rule.ignores(path, isFolder, work));
    }

    /** Those that are not ignored and lie in no folder that is. */
    List<ChartFile> kept(List<ChartFile> files, Work work) {
        Map<String, Boolean> ignoredFolders = new TreeMap<>();
        List<ChartFile> kept = new ArrayList<>();
        for (ChartFile file : files) {
            String name = file.name();
            boolean isIgnored = false;
            for (int slash = name.indexOf('/'); slash >= 0 && !isIgnored; slash = name.indexOf('/', slash + 1)) {
                work.charge(200L + slash);
                isIgnored =
                        ignoredFolders.computeIfAbsent(name.substring(0, slash), folder -> ignores(folder, true, work));
            }
            if (!isIgnored && !ignores(name, false, work)) {
                kept.add(file);
            }
        }
        return kept;
    }
}
