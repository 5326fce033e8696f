/** Plays a scenario's set-up, and runs its referee beside a live simulation. */
package dev.kubesim.service.supervision;
