/** Simulations as tenants see them: who may reach which, and creating, listing, changing, deleting and the clock. */
package dev.kubesim.service.simulation;
