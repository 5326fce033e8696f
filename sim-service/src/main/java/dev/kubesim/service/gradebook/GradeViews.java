package dev.kubesim.service.gradebook;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.scenario.Progress;
import dev.kubesim.service.classroom.ClassAssignment;
import dev.kubesim.service.classroom.ClassRecord;
import dev.kubesim.service.classroom.Rules;
import dev.kubesim.service.classroom.Schedule;
import java.util.List;

/** Assignments as the gradebook and a student's own page show them. */
final class GradeViews {
    private GradeViews() {}

    static JsonObject column(ClassAssignment assignment) {
        return column(assignment, true, true);
    }

    /** A student learns nothing of a task until it opens, and of one with a time limit until that runs. */
    static JsonObject columnForStudent(Grade grade, long nowMillis) {
        Rules rules = grade.assignment().rules();
        boolean hasStarted = grade.attemptsMade() > 0;
        boolean isPublic = grade.schedule().hasOpened(nowMillis) && !rules.isExam() && rules.minutes() == null;
        return column(grade.assignment(), hasStarted || isPublic, hasStarted);
    }

    private static JsonObject column(ClassAssignment assignment, boolean showsTitle, boolean showsObjectives) {
        Progress outline = assignment.outline();
        List<JsonObject> objectives = Lists.transform(
                showsObjectives ? outline.objectives() : List.of(),
                objective ->
                        JsonObject.of("id", objective.id(), "title", objective.title(), "points", objective.points()));
        return JsonObject.of(
                        "name", assignment.name(), "weight", assignment.rules().weight())
                .with(
                        "title",
                        requireNonNullElse(
                                assignment.rules().title(), showsTitle ? outline.title() : assignment.name()))
                .with("maxScore", outline.maxScore())
                .with("objectives", objectives);
    }

    static JsonObject ownClass(ClassRecord group, GradeRow row, long nowMillis) {
        return JsonObject.of("name", group.name(), "total", row.total())
                .with("assignments", Lists.transform(row.grades(), grade -> ownAssignment(grade, nowMillis)));
    }

    private static JsonObject ownAssignment(Grade grade, long nowMillis) {
        Rules rules = grade.assignment().rules();
        Schedule schedule = grade.schedule();
        return columnForStudent(grade, nowMillis)
                .without("maxScore")
                .withAll(schedule.toJson())
                .with("mode", rules.mode().getValue())
                .with("state", state(schedule, nowMillis))
                .with("attemptsLeft", Math.max(0, schedule.attempts() - grade.attemptsMade()))
                .with("counts", rules.counts().getValue())
                .with("latePercentPerDay", rules.latePercentPerDay())
                .with("grade", grade.toJson(true));
    }

    private static String state(Schedule schedule, long nowMillis) {
        if (!schedule.hasOpened(nowMillis)) {
            return "upcoming";
        } else if (schedule.hasClosed(nowMillis)) {
            return "closed";
        }
        return nowMillis > requireNonNullElse(schedule.dueMillis(), Long.MAX_VALUE) ? "late" : "open";
    }
}
