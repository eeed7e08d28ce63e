<?xml version="1.0"?>
<property-set xmlns="http://mcc.lip6.fr/">
  <property>
    <id>one-van</id>
    <description>The van is in at most one place.</description>
    <formula>
      <all-paths><globally>
        <integer-le>
          <tokens-count><place>van</place><place>driving</place></tokens-count>
          <integer-constant>1</integer-constant>
        </integer-le>
      </globally></all-paths>
    </formula>
  </property>
  <property>
    <id>big-order</id>
    <description>600 items can be delivered while another load waits.</description>
    <formula>
      <exists-path><finally>
        <conjunction>
          <integer-le>
            <integer-constant>600</integer-constant>
            <tokens-count><place>delivered</place></tokens-count>
          </integer-le>
          <is-fireable><transition>load</transition></is-fireable>
        </conjunction>
      </finally></exists-path>
    </formula>
  </property>
  <property>
    <id>most-stock</id>
    <description>How large can the stock grow?</description>
    <formula>
      <place-bound><place>stock</place></place-bound>
    </formula>
  </property>
</property-set>
