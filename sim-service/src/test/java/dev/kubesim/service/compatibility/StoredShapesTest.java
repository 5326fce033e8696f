package dev.kubesim.service.compatibility;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.kernel.Stored;
import dev.kubesim.engine.kernel.Versions;
import dev.kubesim.engine.stored.Listing;
import dev.kubesim.engine.stored.Release;
import dev.kubesim.engine.stored.ShapeGuard;
import dev.kubesim.engine.stored.Shapes;
import dev.kubesim.engine.stored.Survey;
import dev.kubesim.service.storage.StoredJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The records that the service keeps as JSON. Snapshots and inputs are the engine's, which has its own listing. */
final class StoredShapesTest {
    /** A release's samples: on each line a record's name, and then its JSON. */
    static final String RECORDS = "records.txt";

    static final Listing CURRENT = list();

    private static Listing list() {
        Shapes shapes = new Shapes();
        shapes.addNamed("", Settings.class);
        new ClassFileImporter()
                        .importUrl(StoredJson.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation())
                        .stream()
                        .filter(type -> type.isAnnotatedWith(Stored.class) && type.isRecord())
                        .forEach(type -> shapes.addNamed("", type.reflect()));
        return shapes.listing();
    }

    static List<Release> releases() throws IOException {
        return Release.allIn(GoldenFilesTest.ROOT);
    }

    @Test
    void noShapeHasChangedWithoutAnUpgrade() throws IOException {
        new ShapeGuard(Path.of("src/test/resources/stored"), StoredJson.VERSIONS, releases()).check(CURRENT);
    }

    @ParameterizedTest
    @MethodSource("releases")
    void aReleaseLeftEachOfItsRecordsAndTheUpgradesGiveThemTodaysShapes(Release release) {
        Survey asReleased = survey(release, release.listing(), release.within(StoredJson.VERSIONS));
        List<String> names = release.listing().lines().stream()
                .map(line -> line.replaceFirst("[/ ].*", ""))
                .toList();

        assertThat(asReleased.filled()).isNotEmpty().containsAll(names);
        assertThat(asReleased.departures()).isEmpty();
        assertThat(survey(release, CURRENT, StoredJson.VERSIONS).departures()).isEmpty();
    }

    private static Survey survey(Release release, Listing listing, Versions versions) {
        Survey survey = new Survey(listing);
        for (String line : release.lines(RECORDS)) {
            List<String> nameAndJson = Splitter.on(' ').limit(2).splitToList(line);
            survey.of(versions.upgraded(nameAndJson.get(1).getBytes(UTF_8), nameAndJson.get(0)));
        }
        return survey;
    }
}
