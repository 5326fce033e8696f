package dev.kubesim.engine.kubectl.describe;

import dev.kubesim.engine.model.Json;
import dev.kubesim.engine.model.Resource;
import dev.kubesim.engine.model.WellKnown;
import dev.kubesim.engine.text.Bytes;
import java.util.Base64;

/** Describes a Secret by the sizes of its values. As kubectl does, it shows a ServiceAccount's token. */
final class SecretDescriber implements Describer {
    @Override
    public void describe(Resource secret, Description out, Lookup lookup) {
        String type = secret.json().string("type");
        out.identity(secret).metadata(secret).line("").field("Type", type).line("\nData\n====");
        secret.json().object("data").forEach((key, value) -> {
            boolean token = key.equals("token") && type.equals(WellKnown.TOKEN_SECRET_TYPE);
            out.field(key, token ? decode(value).text() : decode(value).size() + " bytes");
        });
    }

    static Bytes decode(Json base64) {
        return Bytes.copyOf(Base64.getMimeDecoder().decode(base64.asText()));
    }

    @Override
    public boolean showsEvents() {
        return false;
    }
}
