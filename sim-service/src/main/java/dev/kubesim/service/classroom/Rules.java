package dev.kubesim.service.classroom;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.service.contract.AssignmentMode;
import dev.kubesim.service.contract.AssignmentRequest;
import dev.kubesim.service.contract.CountedAttempt;
import dev.kubesim.service.http.Times;
import dev.kubesim.service.problem.Problem;
import org.jspecify.annotations.Nullable;

/** When an assignment can be done, and how it counts. Times are real, and null where there is none. */
public record Rules(
        @Nullable String title,
        boolean isExam,
        boolean isReleased,
        @Nullable Long opensMillis,
        @Nullable Long dueMillis,
        @Nullable Long closesMillis,
        @Nullable Integer minutes,
        int attempts,
        boolean countsLast,
        @Nullable Double latePercentPerDay,
        double weight,
        @Nullable Long keepLabSeconds) {

    static final Rules DEFAULT = new Rules(null, false, false, null, null, null, null, 1, false, null, 1, null);

    /** A field that the request leaves out stays as it is. A refusal begins with the field's name. */
    Rules changedBy(AssignmentRequest request) {
        Rules changed = new Rules(
                Strings.emptyToNull(or(request.getTitle(), title)),
                requireNonNullElse(request.getMode(), mode()) == AssignmentMode.EXAM,
                requireNonNullElse(request.getReleased(), isReleased),
                or(Times.millis("opensAt", request.getOpensAt()), opensMillis),
                or(Times.millis("dueAt", request.getDueAt()), dueMillis),
                or(Times.millis("closesAt", request.getClosesAt()), closesMillis),
                or(request.getMinutes(), minutes),
                requireNonNullElse(request.getAttempts(), attempts),
                requireNonNullElse(request.getCounts(), counts()) == CountedAttempt.LAST,
                or(request.getLatePercentPerDay(), latePercentPerDay),
                requireNonNullElse(request.getWeight(), weight),
                or(request.getKeepLabSeconds(), keepLabSeconds));
        changed.check();
        return changed;
    }

    private void check() {
        Schedule.of(this, Extension.NONE, 0).check();
        Member.requireOneLine("title", Strings.nullToEmpty(title));
        if (dueMillis == null && latePercentPerDay != null && latePercentPerDay > 0) {
            throw Problem.badRequest("latePercentPerDay: needs a dueAt, after which work is late");
        } else if (isReleased && !isExam) {
            throw Problem.badRequest("released: only an exam's marks are withheld and released");
        }
    }

    public AssignmentMode mode() {
        return isExam ? AssignmentMode.EXAM : AssignmentMode.PRACTICE;
    }

    public CountedAttempt counts() {
        return countsLast ? CountedAttempt.LAST : CountedAttempt.BEST;
    }

    /** By the contract's names. */
    JsonObject toJson() {
        return JsonObject.of("title", title, "mode", mode().getValue(), "released", isReleased)
                .withAll(Schedule.of(this, Extension.NONE, 0).toJson())
                .with("counts", counts().getValue())
                .with("latePercentPerDay", latePercentPerDay)
                .with("weight", weight)
                .with("keepLabSeconds", keepLabSeconds);
    }

    static <T> @Nullable T or(@Nullable T given, @Nullable T present) {
        return given == null ? present : given;
    }
}
