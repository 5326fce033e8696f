package dev.kubesim.engine.stored;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.kernel.upgrade.Upgrade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Lets a stored shape change only with an upgrade. The folder has the listing, {@code shapes.txt}, and for each upgrade
 * {@code changes/NAME.txt}, the breaking changes that it answers for. That file is written once, so an upgrade cannot
 * be made to answer for a later change; and each release's own listing is checked too, so neither can editing the
 * current one hide a change.
 */
public record ShapeGuard(Path folder, Versions versions, List<Release> releases) {
    private static final String HOW = "see \"Changing stored state\" in CONTRIBUTING.md";

    /** Regenerates the listing if the tests were run with {@code -Dshapes.write}, and then checks it. */
    public void check(Listing current) throws IOException {
        if (Boolean.getBoolean("shapes.write")) {
            regenerate(current);
        }
        verify(current);
    }

    void verify(Listing current) throws IOException {
        assertThat(breakingChanges(current))
                .as("Stored state has changed its shape. Add an upgrade and run this with -Dshapes.write; " + HOW)
                .isEmpty();
        List<String> unlisted = new ArrayList<>(current.lines());
        unlisted.removeAll(new LinkedHashSet<>(listed().lines()));
        assertThat(unlisted)
                .as("These need no upgrade, but are not listed. Run this with -Dshapes.write")
                .isEmpty();
        assertThat(versions.upgrades())
                .as("Each upgrade has a name of its own, and a record that -Dshapes.write makes")
                .extracting(this::recordOf)
                .doesNotHaveDuplicates()
                .allMatch(Files::exists);
    }

    void regenerate(Listing current) throws IOException {
        Set<String> changes = breakingChanges(current);
        for (Upgrade upgrade : versions.upgrades()) {
            if (!Files.exists(recordOf(upgrade))) {
                Files.createDirectories(folder.resolve("changes"));
                Files.write(recordOf(upgrade), changes);
                changes = Set.of();
            }
        }
        assertThat(changes)
                .as("The listing is left as it was, since no new upgrade answers for these changes; " + HOW)
                .isEmpty();
        Files.write(folder.resolve("shapes.txt"), current.lines());
    }

    private Set<String> breakingChanges(Listing current) throws IOException {
        Set<String> changes = new LinkedHashSet<>(listed().breakingChangesIn(current));
        for (Release release : releases) {
            Set<String> sinceRelease = new LinkedHashSet<>(release.listing().breakingChangesIn(current));
            List<Upgrade> upgrades = versions.upgrades();
            for (Upgrade upgrade : upgrades.subList(release.version() - 1, upgrades.size())) {
                linesOf(recordOf(upgrade)).forEach(sinceRelease::remove);
            }
            changes.addAll(sinceRelease);
        }
        return changes;
    }

    private Listing listed() throws IOException {
        return Listing.parse(linesOf(folder.resolve("shapes.txt")));
    }

    private Path recordOf(Upgrade upgrade) {
        return folder.resolve("changes").resolve(upgrade.name() + ".txt");
    }

    private static List<String> linesOf(Path file) throws IOException {
        return Files.exists(file) ? Files.readAllLines(file) : List.of();
    }
}
