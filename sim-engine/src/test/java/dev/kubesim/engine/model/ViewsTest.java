package dev.kubesim.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Rules of the views that no transcript can show, since a controller acts before anyone looks. */
final class ViewsTest {
    private static JsonObject yaml(String text) {
        return YamlText.parse(text).asObject();
    }

    @Test
    void aClaimIsBoundByItsAnnotationAndNotByItsPhase() {
        assertThat(new PersistentVolumeClaim(yaml("{spec: {volumeName: v}, status: {phase: Bound}}")).isFullyBound())
                .isFalse();
        assertThat(new PersistentVolumeClaim(
                                yaml(
                                        "{metadata: {annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: {volumeName: v}}"))
                        .isFullyBound())
                .isTrue();
    }

    @Test
    void aFreeVolumeSuitsAClaimOnlyOnceItIsAvailable() {
        PersistentVolumeClaim claim = new PersistentVolumeClaim(JsonObject.EMPTY);
        assertThat(new PersistentVolume(yaml("{status: {phase: Pending}}")).suits(claim))
                .isFalse();
        assertThat(new PersistentVolume(yaml("{status: {phase: Available}}")).suits(claim))
                .isTrue();
    }

    @Test
    void aDisruptionThatWasCalledOffHasNoReason() {
        String pod = "{status: {conditions: [{type: DisruptionTarget, reason: PreemptionByScheduler, status: '%s'}]}}";
        assertThat(new Pod(yaml(pod.formatted("True"))).disruptionReason()).isEqualTo("PreemptionByScheduler");
        assertThat(new Pod(yaml(pod.formatted("False"))).disruptionReason()).isEmpty();
    }
}
