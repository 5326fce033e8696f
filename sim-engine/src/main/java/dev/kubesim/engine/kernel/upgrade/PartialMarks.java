package dev.kubesim.engine.kernel.upgrade;

/** A scenario's progress gains constraints, questions, points for checks and a submission. It had none of them. */
public final class PartialMarks {
    private PartialMarks() {}

    static void upgrade(StoredTree stored) {
        upgrade(stored, "input/@type=show-progress/progress");
        upgrade(stored, "section/scenario/progress");
    }

    /** For a host that stores a progress of its own. */
    public static void upgrade(StoredTree stored, String path) {
        stored.each(
                path,
                progress -> progress.put("isSubmitted", false)
                        .put("isWithheld", false)
                        .putArray("constraints"));
        stored.each(
                path + "/objectives/*",
                entry -> entry.put("description", "")
                        .put("isJudgedAtSubmission", false)
                        .put(
                                "earned",
                                entry.path("status").asString().equals("DONE")
                                        ? entry.path("points").asInt()
                                        : 0)
                        .putNull("question")
                        .put("trial", "NONE")
                        .putArray("parts"));
    }
}
