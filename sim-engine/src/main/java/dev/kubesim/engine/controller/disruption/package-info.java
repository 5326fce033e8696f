/** PodDisruptionBudgets: how many Pods the Eviction API may take. */
package dev.kubesim.engine.controller.disruption;
