# The meanings here are model-labelled.
# How each sentence of the policy is understood. No reader runs for those that are here.
# Hold each `english` against its `sentence`. If it is wrong, correct `means`, or empty it to have
# the sentence read again. Delete a `doubt` once you have checked it. Then write this file again
# with `fairr read POLICY --keep`, which keeps your edits and brings `english` up to date.
version: 1
readings:
- sentence: Version 3.1, effective 1 January 2025.
  heading: 'Harlow & Finch Ltd: Parental Leave and Expenses Policy'
  means: |-
    skip other
  english: (states no rule or fact)
- sentence: Questions go to the People team.
  heading: 'Harlow & Finch Ltd: Parental Leave and Expenses Policy'
  means: |-
    skip other
  english: (states no rule or fact)
- sentence: '"Employee" means a person who has a permanent or fixed-term contract with the Company.'
  heading: Definitions
  means: |-
    X: is an Employee == X: has a permanent or fixed-term contract with the Company
  english: Something is an Employee if and only if it has a permanent or fixed-term contract with the Company.
- sentence: Contractors and agency workers are not Employees.
  heading: Definitions
  means: |-
    X: is a contractor | X: is an agency worker => not X: is an Employee
  english: If something is a contractor then it is not an Employee. If something is an agency worker then it is not an Employee.
- sentence: '"Qualifying Service" means at least 12 months of continuous service by the due date or the date of placement.'
  heading: Definitions
  means: |-
    X: has Qualifying Service == X: has at least 12 months of continuous service by the due date or the date of placement
  english: Something has Qualifying Service if and only if it has at least 12 months of continuous service by the due date or the date of placement.
- sentence: '"Primary Carer" means the parent who gives birth or, in an adoption, the parent named as the main adopter.'
  heading: Definitions
  means: |-
    X: is a Primary Carer == X: gives birth | X: is named as the main adopter
  english: Something is a Primary Carer if and only if (it gives birth or it is named as the main adopter).
- sentence: You are eligible for parental leave if you are an Employee and you or your partner are expecting or adopting a child.
  heading: Who can take leave
  means: |-
    X: is an Employee & ( X: is expecting or adopting a child | X's partner: is expecting or adopting a child ) => X: is eligible for parental leave
  english: If something is an Employee and (it is expecting or adopting a child or its partner is expecting or adopting a child) then it is eligible for parental leave.
- sentence: Only Employees can take parental leave.
  heading: Who can take leave
  means: |-
    X: can take parental leave only if X: is an Employee
  english: Something can take parental leave only if it is an Employee.
- sentence: Primary Carers who are eligible get 26 weeks of leave.
  heading: Who can take leave
  means: |-
    X: is a Primary Carer & X: is eligible for parental leave => X: gets 26 weeks of leave
  english: If something is a Primary Carer and it is eligible for parental leave then it gets 26 weeks of leave.
- sentence: All other eligible parents get 6 weeks.
  heading: Who can take leave
  means: |-
    otherwise X: is eligible for parental leave => X: gets 6 weeks of leave
  english: Otherwise, if something is eligible for parental leave then it gets 6 weeks of leave.
- sentence: If you are eligible for parental leave and have Qualifying Service, your leave is paid at full salary.
  heading: Pay during leave
  means: |-
    X: is eligible for parental leave & X: has Qualifying Service => X's leave: is paid at full salary
  english: If something is eligible for parental leave and it has Qualifying Service then its leave is paid at full salary.
- sentence: Otherwise you receive statutory pay only.
  heading: Pay during leave
  means: |-
    otherwise X: is eligible for parental leave => X: receives statutory pay only
  english: Otherwise, if something is eligible for parental leave then it receives statutory pay only.
- sentence: Despite section 3, eligible Employees who transferred from Brightwell Ltd are paid at full salary whatever their length of service.
  heading: Transferred staff
  means: |-
    despite ( 3 ) X: is eligible for parental leave & X: transferred from Brightwell Ltd => X's leave: is paid at full salary
  english: Despite clause 3, if something is eligible for parental leave and it transferred from Brightwell Ltd then its leave is paid at full salary.
- sentence: 'Your application is complete once you have:'
  heading: Applying
  joined_by: and
  means: |-
    all of * => X's application: is complete
  english: If what is listed holds then something's application is complete.
- sentence: told your manager in writing;
  heading: Applying
  under:
  - 'Your application is complete once you have:'
  means: |-
    X: has told their manager in writing
  english: That one has told their manager in writing.
- sentence: submitted form PL1; and
  heading: Applying
  under:
  - 'Your application is complete once you have:'
  means: |-
    X: has submitted form PL1
  english: That one has submitted form PL1.
- sentence: provided a MATB1 or an adoption certificate.
  heading: Applying
  under:
  - 'Your application is complete once you have:'
  means: |-
    X: has provided a MATB1 or an adoption certificate
  english: That one has provided a MATB1 or an adoption certificate.
- sentence: HR cannot approve leave until the application is complete.
  heading: Applying
  means: |-
    X's leave: can be approved only if X's application: is complete
  english: Something's leave can be approved only if its application is complete.
- sentence: 'An Employee qualifies for the £500 childcare grant if, and only if, at least two of the following apply:'
  heading: Childcare grant
  means: |-
    X: qualifies for the childcare grant == X: is an Employee & at least 2 of *
  english: Something qualifies for the childcare grant if and only if (it is an Employee and what is listed holds).
- sentence: they earn less than £35,000 a year
  heading: Childcare grant
  under:
  - 'An Employee qualifies for the £500 childcare grant if, and only if, at least two of the following apply:'
  means: |-
    X: earns under £35,000 a year
  english: That one earns under £35,000 a year.
- sentence: they are a single parent
  heading: Childcare grant
  under:
  - 'An Employee qualifies for the £500 childcare grant if, and only if, at least two of the following apply:'
  means: |-
    X: is a single parent
  english: That one is a single parent.
- sentence: they have two or more children
  heading: Childcare grant
  under:
  - 'An Employee qualifies for the £500 childcare grant if, and only if, at least two of the following apply:'
  means: |-
    X: has at least 2 children
  english: That one has at least 2 children.
- sentence: 'Expense: Hotel, London; Limit: £180 per night'
  heading: Expenses
  means: |-
    X: is a claim & X: is for a hotel in London => X's limit: is £180 per night
  english: If something is a claim and it is for a hotel in London then its limit is £180 per night.
- sentence: 'Expense: Hotel, elsewhere; Limit: £120 per night'
  heading: Expenses
  means: |-
    X: is a claim & X: is for a hotel outside London => X's limit: is £120 per night
  english: If something is a claim and it is for a hotel outside London then its limit is £120 per night.
- sentence: 'Expense: Evening meal; Limit: £30 per day'
  heading: Expenses
  means: |-
    X: is a claim & X: is for an evening meal => X's limit: is £30 per day
  english: If something is a claim and it is for an evening meal then its limit is £30 per day.
- sentence: We reimburse Employees' expenses up to the limits above, unless the claim is submitted more than 60 days after the expense.
  heading: Expenses
  means: |-
    X: is a claim & X: is made by an Employee => X: is reimbursed up to its limit unless X: is submitted over 60 days after the expense
  english: If something is a claim and it is made by an Employee then it is reimbursed up to its limit, unless it is submitted over 60 days after the expense.
- sentence: Late claims are not paid.
  heading: Expenses
  means: |-
    X: is a claim & X: is submitted over 60 days after the expense => not X: is reimbursed up to its limit
  english: If something is a claim and it is submitted over 60 days after the expense then it is not reimbursed up to its limit.
- sentence: Alcohol is never reimbursed.
  heading: Expenses
  means: |-
    despite ( above ) X: is a claim & X: is for alcohol => not X: is reimbursed up to its limit
  english: Despite what stands above, if something is a claim and it is for alcohol then it is not reimbursed up to its limit.
- sentence: Claims over £250 need director approval.
  heading: Expenses
  means: |-
    X: is a claim & X: is for over £250 => X: needs director approval
  english: If something is a claim and it is for over £250 then it needs director approval.
- sentence: You must attach a receipt unless the claim is under £10.
  heading: Expenses
  means: |-
    X: is a claim => X: needs a receipt unless X: is for under £10
  english: If something is a claim then it needs a receipt, unless it is for under £10.
- sentence: Contractors cannot claim expenses.
  heading: Expenses
  means: |-
    X: is a contractor => not X: can claim expenses
  english: If something is a contractor then it cannot claim expenses.
