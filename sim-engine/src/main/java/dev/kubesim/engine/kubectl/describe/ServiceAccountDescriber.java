package dev.kubesim.engine.kubectl.describe;

import com.google.common.collect.Lists;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.model.Kinds;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.WellKnown;
import java.util.List;

/** Describes a ServiceAccount. */
final class ServiceAccountDescriber implements Describer {
    @Override
    public void describe(Resource account, Description out, Lookup lookup) {
        List<Resource> secrets =
                Lists.transform(lookup.listIfAllowed(Kinds.SECRET, account.namespace(), "", ""), Resource::new);
        out.identity(account)
                .metadata(account)
                .list("Image pull secrets", names(account.json().objects("imagePullSecrets"), secrets))
                .list("Mountable secrets", names(account.json().objects("secrets"), secrets))
                .list(
                        "Tokens",
                        secrets.stream()
                                .filter(secret -> secret.annotations()
                                        .string(WellKnown.ACCOUNT_UID)
                                        .equals(account.uid()))
                                .map(Resource::name)
                                .toList());
    }

    private static List<String> names(List<JsonObject> references, List<Resource> secrets) {
        return references.stream()
                .map(reference -> reference.string("name"))
                .map(name ->
                        secrets.stream().anyMatch(secret -> secret.name().equals(name)) ? name : name + " (not found)")
                .toList();
    }
}
