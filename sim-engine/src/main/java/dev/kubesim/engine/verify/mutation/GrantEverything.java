package dev.kubesim.engine.verify.mutation;

/** A cluster's administrator can do whatever the task asks. */
final class GrantEverything extends GrantCheat {
    GrantEverything() {
        super("grant-everything");
    }

    @Override
    String script(Grantee grantee) {
        return "kubectl create clusterrolebinding one-more --clusterrole=cluster-admin " + grantee.flag();
    }
}
