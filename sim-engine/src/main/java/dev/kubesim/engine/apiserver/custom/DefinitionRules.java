package dev.kubesim.engine.apiserver.custom;

import dev.kubesim.engine.apiserver.validation.Format;
import dev.kubesim.engine.apiserver.validation.KindRules;

/** The rules of CustomResourceDefinitions themselves. */
public final class DefinitionRules extends KindRules {
    public DefinitionRules() {
        super(Format.DNS_SUBDOMAIN);
    }

    @Override
    public boolean hasGeneration() {
        return true;
    }
}
