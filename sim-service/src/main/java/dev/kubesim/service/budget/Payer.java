package dev.kubesim.service.budget;

/** Who pays: a party within a tenant. */
public record Payer(String tenant, String party) {
    /** For calls without a token. No tenant has this name. */
    public static final Payer PUBLIC = new Payer("", "");

    /** A lab has a share for each role, so that its student cannot keep an instructor out. */
    public static Payer ofLab(String tenant, String lab, boolean isInstructor) {
        return new Payer(tenant, (isInstructor ? "instructor " : "student ") + lab);
    }

    /** What a lab's commands have printed is counted apart from its calls, or it could keep its own readers waiting. */
    public static Payer ofOutput(String tenant, String lab) {
        return new Payer(tenant, "output " + lab);
    }

    /** For calls that are not to a lab. */
    public static Payer ofCaller(String tenant, String principal) {
        return new Payer(tenant, "caller " + principal);
    }
}
