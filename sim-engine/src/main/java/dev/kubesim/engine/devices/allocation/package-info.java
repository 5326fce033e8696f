/** The scheduler's DynamicResources plugin, and the search with which it finds devices for a Pod's claims. */
package dev.kubesim.engine.devices.allocation;
