package dev.kubesim.service.http;

import com.google.common.collect.ImmutableSet;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.result.method.RequestMappingInfo;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.server.ServerWebExchange;

/** Finds the controller's method for a request. */
final class Routes extends RequestMappingHandlerMapping {
    private static final ImmutableSet<MediaType> OF_BYTES =
            ImmutableSet.of(MediaType.APPLICATION_OCTET_STREAM, new MediaType("application", "zip"));

    /** A route that takes bytes takes them under any type. The generator leaves the contract's wildcard out. */
    @Override
    protected @Nullable RequestMappingInfo getMappingForMethod(Method method, Class<?> controller) {
        RequestMappingInfo route = super.getMappingForMethod(method, controller);
        return route != null
                        && route.getConsumesCondition().getConsumableMediaTypes().stream()
                                .anyMatch(OF_BYTES::contains)
                ? route.mutate().consumes().build()
                : route;
    }

    /** Spring tries every route, and looks at the path last, after it has parsed the request's media types for each. */
    @Override
    protected @Nullable RequestMappingInfo getMatchingMapping(RequestMappingInfo route, ServerWebExchange exchange) {
        boolean mayMatch = route.getMethodsCondition().getMatchingCondition(exchange) != null
                && route.getPatternsCondition().getMatchingCondition(exchange) != null;
        return mayMatch ? super.getMatchingMapping(route, exchange) : null;
    }
}
