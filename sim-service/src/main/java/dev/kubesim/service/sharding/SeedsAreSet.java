package dev.kubesim.service.sharding;

import java.util.List;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Spring's own property conditions would miss seeds that are written as a YAML list. */
final class SeedsAreSet implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        return !Binder.get(context.getEnvironment())
                .bind("kubesim.cluster.seeds", Bindable.listOf(String.class))
                .orElseGet(List::of)
                .isEmpty();
    }
}
