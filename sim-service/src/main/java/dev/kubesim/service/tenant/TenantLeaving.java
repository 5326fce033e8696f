package dev.kubesim.service.tenant;

/** Published just before a tenant is deleted, so that what is too large for one transaction can go first. */
public record TenantLeaving(String name) {}
