package dev.kubesim.engine.model;

/** Kubernetes' names that several components share, where no view of a kind holds them. */
public final class WellKnown {
    /** The annotation in which a client-side apply keeps its manifest. */
    public static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    /** The label of an Endpoints object that is not to be copied into slices. */
    public static final String SKIP_MIRROR = "endpointslice.kubernetes.io/skip-mirror";

    public static final String ENFORCE_MOUNTABLE_SECRETS = "kubernetes.io/enforce-mountable-secrets";
    public static final String TOKEN_SECRET_TYPE = "kubernetes.io/service-account-token";
    public static final String ACCOUNT_NAME = "kubernetes.io/service-account.name";
    public static final String ACCOUNT_UID = "kubernetes.io/service-account.uid";
    public static final String ATTRIBUTES_CLASS_FINALIZER = "kubernetes.io/vac-protection";

    private WellKnown() {}
}
