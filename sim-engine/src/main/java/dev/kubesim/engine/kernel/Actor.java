package dev.kubesim.engine.kernel;

import dev.kubesim.engine.model.JsonObject;

/** Who is behind an input. */
public record Actor(String name, Role role) {
    /** The library's user. */
    public static final Actor ADMIN = new Actor("admin", Role.INSTRUCTOR_ALONE);

    public static final Actor SCENARIO = new Actor("scenario", Role.SCENARIO);
    public static final Actor SERVICE = new Actor("kubesim", Role.SERVICE);

    /** A fault's own timer, which repeats or ends it. */
    public static final Actor TIMER = new Actor("timer", Role.SERVICE);

    public enum Role {
        STUDENT("student"),
        /** In a student's lab, where what she does is not that student's work. */
        INSTRUCTOR("instructor"),
        /** In a lab that has no student, and so its learner. */
        INSTRUCTOR_ALONE("instructor"),
        SCENARIO("scenario"),
        SERVICE("service"),
        /** Of an input that was stored without a role. It counts as the learner's. */
        UNRECORDED("");

        private final String word;

        Role(String word) {
            this.word = word;
        }
    }

    public static Actor student(String name) {
        return new Actor(name, Role.STUDENT);
    }

    public boolean isStudent() {
        return role == Role.STUDENT;
    }

    public boolean isInstructor() {
        return role == Role.INSTRUCTOR || role == Role.INSTRUCTOR_ALONE;
    }

    /** Whether the lab is this person's to work in. */
    public boolean isLearner() {
        return role == Role.STUDENT || role == Role.INSTRUCTOR_ALONE || role == Role.UNRECORDED;
    }

    /** Whether it is an instructor in a student's lab. */
    public boolean isVisitor() {
        return role == Role.INSTRUCTOR;
    }

    /** {@code {actor, role}}, as events have them. */
    public JsonObject toJson() {
        return JsonObject.EMPTY.withUnlessEmpty("actor", name).withUnlessEmpty("role", role.word);
    }
}
