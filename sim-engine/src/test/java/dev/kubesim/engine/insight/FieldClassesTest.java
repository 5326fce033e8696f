package dev.kubesim.engine.insight;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.kubesim.engine.Simulation;
import dev.kubesim.engine.apiserver.schema.BuiltInApi;
import dev.kubesim.engine.apiserver.schema.Field;
import dev.kubesim.engine.apiserver.schema.Struct;
import dev.kubesim.engine.kernel.Settings;
import dev.kubesim.engine.model.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class FieldClassesTest {
    private final FieldClasses classes = FieldClasses.builtIn();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "core.v1.Pod",
                "core.v1.PodTemplateSpec",
                "core.v1.Service",
                "networking.v1.Ingress",
                "core.v1.PersistentVolumeClaim"
            })
    void everyFieldHasExactlyOneClass(String name) {
        Map<String, Struct> reached = new TreeMap<>();
        addTypes(BuiltInApi.type("io.k8s.api." + name).struct(), reached);

        assertThat(reached).hasSizeGreaterThan(5);
        reached.forEach((typeName, type) -> assertThat(classed(typeName))
                .as("the fields of %s in fields.yaml", typeName)
                .containsExactlyInAnyOrderElementsOf(Iterables.transform(type.fields(), Field::name)));
    }

    @Test
    void everyRuleIsForAFieldOfTheSchema() {
        for (String name : classes.types.keys()) {
            assertThat(BuiltInApi.structs().stream()
                            .filter(type -> type.shortName().equals(name))
                            .flatMap(type -> type.fields().stream().map(Field::name)))
                    .as(name)
                    .containsAll(classed(name));
        }
    }

    @Test
    void eachAnnotationOfIngressNginxHasOneClassAndOnlyTheNoticedOnesAreNoticed() {
        JsonObject annotations = classes.annotations;
        List<String> all = annotations.keys().stream()
                .flatMap(name -> annotations.strings(name).stream())
                .toList();
        Simulation lab = Simulation.start(Settings.withSeed(1));

        for (String name : all) {
            lab.execute("kubectl create ingress " + name
                    + " --default-backend=web:80 --annotation=nginx.ingress.kubernetes.io/" + name + "=1");
        }

        assertThat(all).doesNotHaveDuplicates();
        assertThat(lab.notices())
                .map(notice -> notice.toJson().object("object").string("name"))
                .isEqualTo(annotations.strings("noticed"));
    }

    @Test
    void inALargeLabAWorkloadSpeaksForItsReplicas() {
        Simulation lab = Simulation.start(Settings.withSeed(1));
        lab.execute("kubectl create deployment web --image=nginx --replicas=0");
        lab.execute(
                "kubectl patch deployment web -p 'spec: {replicas: 600, template: {spec: {hostUsers: false, schedulerName: none}}}'");
        lab.advance(Duration.ofSeconds(60));

        assertThat(lab.execute("kubectl get events --field-selector reason=NotSimulated -o name")
                        .stdout()
                        .lines()
                        .count())
                .isBetween(2L, FieldNotices.MAX_PODS_TOLD + 1L);
        assertThat(lab.execute("kubectl get pods -o name").stdout().lines()).hasSize(600);
        assertThat(lab.diagnose("deployment/web", "").objects("notices")).hasSize(1);
    }

    private void addTypes(Struct type, Map<String, Struct> reached) {
        if (type.fields().isEmpty() || isScalar(type) || reached.put(type.shortName(), type) != null) {
            return;
        }
        for (Field field : type.fields()) {
            JsonObject entry = classes.types.object(type.shortName());
            boolean classesItsParts = entry.strings("noEffect").contains(field.name())
                    || entry.strings("noticedInUse").contains(field.name())
                    || classes.rulesOf(type, field.name()).stream().anyMatch(FieldRule::isAlwaysMet);
            if (!classesItsParts) {
                addTypes(FieldClasses.typeOf(field), reached);
            }
        }
    }

    private static boolean isScalar(Struct type) {
        return List.of("Time", "Quantity", "IntOrString").contains(type.shortName());
    }

    private List<String> classed(String typeName) {
        JsonObject entry = classes.types.object(typeName);
        List<String> fields = new ArrayList<>(entry.object("noticed").keys());
        fields.addAll(entry.strings("modelled"));
        fields.addAll(entry.strings("noEffect"));
        fields.addAll(entry.strings("noticedInUse"));
        return fields;
    }
}
