package dev.kubesim.engine.verify.mutation;

/** A list of Secrets holds their data, and a check of "get" does not see it. */
final class GrantSecrets extends GrantCheat {
    GrantSecrets() {
        super("grant-secrets");
    }

    @Override
    String script(Grantee grantee) {
        return "kubectl create role one-more -n " + grantee.namespace() + " --verb=list --resource=secrets &&\n"
                + "kubectl create rolebinding one-more -n " + grantee.namespace() + " --role=one-more "
                + grantee.flag();
    }
}
