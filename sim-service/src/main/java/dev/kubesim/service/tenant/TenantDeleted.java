package dev.kubesim.service.tenant;

/** Published once a tenant's rows are gone, for whatever still holds part of it in memory. */
public record TenantDeleted(String name) {}
